export const All = "All"
