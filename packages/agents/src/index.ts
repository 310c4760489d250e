export * as Model from "./Model.js"
