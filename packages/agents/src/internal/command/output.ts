/** Collects a command's standard output within a cap, and keeps each line as a finding. */
import * as Failure from "@understudy/core/Failure"
import * as Ledger from "@understudy/core/Ledger"
import * as Redact from "@understudy/core/Redact"
import * as Effect from "effect/Effect"
import { head } from "../text.js"
import { Lines } from "./lines.js"

/** The longest finding, in characters. */
const MAX_FINDING = 4_000

/** Masks before cutting, so that a cut cannot leave half a credential. */
export const excerpt = (text: string, secrets: ReadonlyArray<Redact.Secret>): string => {
  const masked = Redact.text(text, secrets)
  if (masked.length <= MAX_FINDING) return masked
  const kept = head(masked, MAX_FINDING)
  return `${kept}… [${masked.length - kept.length} more characters]`
}

const tooLong = (what: string, maxBytes: number): Failure.Failure =>
  Failure.make("budget", {
    reason: "output_truncated",
    message: `${what} passed the cap of ${maxBytes} bytes, so it was stopped. Ask for less, or raise maxBytes`
  })

export interface Collector {
  readonly read: (bytes: Uint8Array) => Effect.Effect<void, Failure.Failure>
  /** Takes in a last line that has no line break. */
  readonly finish: Effect.Effect<void>
  readonly text: () => string
}

export const collector = (maxBytes: number, secrets: ReadonlyArray<Redact.Secret>): Collector => {
  const lines = new Lines()
  let text = ""
  let room = maxBytes
  const keep = (found: ReadonlyArray<string>): Effect.Effect<void> => {
    text += found.join("")
    return Effect.forEach(
      found.filter((line) => line.trim() !== ""),
      (line) => Ledger.finding(excerpt(line.replace(/\r?\n$/, ""), secrets)),
      { discard: true }
    )
  }
  return {
    read: (bytes) =>
      Effect.suspend(() => {
        const kept = keep(lines.push(bytes.subarray(0, room)))
        room -= bytes.length
        return room >= 0 ? kept : Effect.zipRight(kept, Effect.fail(tooLong("Its output", maxBytes)))
      }),
    // A line that the cap cut may end in half a credential.
    finish: Effect.suspend(() => (room >= 0 ? keep([lines.flush()]) : Effect.void)),
    text: () => text
  }
}
