export type FiberId = number

export const none = undefined
