export * as Command from "./Command.js"
export * as Model from "./Model.js"
