export * as Command from "./Command.js"
export * as Http from "./Http.js"
export * as Model from "./Model.js"
