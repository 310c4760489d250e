import { Schema } from "effect"
import { line } from "../../../../test/support/line.js"

/** What a user of each line calls `Schema.Date`. Effect 4's encodes a date as a date, and not as text. */
export const NativeDate = (line === 3 ? Schema.Date : Schema.DateFromSelf) as typeof Schema.Date
