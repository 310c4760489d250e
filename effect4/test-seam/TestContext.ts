import { layer } from "./TestClock.js"

export const TestContext = layer()
