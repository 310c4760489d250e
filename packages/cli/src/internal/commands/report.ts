/** `understudy report`. */
import * as Report from "@understudy/core/Report"
import * as Effect from "effect/Effect"
import * as ParseResult from "effect/ParseResult"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { type Exit, refuse } from "../exit.js"
import * as Files from "../files.js"
import type { Host } from "../host.js"
import * as Output from "../output.js"
import { untilStopped } from "../stop.js"
import { clip } from "../text.js"

/** Node cannot hold a string much longer. */
const MAX_MEGABYTES = 500

const decode = (file: string, text: string): Effect.Effect<Report.Json, Exit> =>
  Effect.gen(function* () {
    const notReport = (why: string): Exit =>
      refuse(`${file} is not a report: ${why}. Save one with "understudy run PLAN --json".`)
    const data = yield* Effect.mapError(Schema.decode(Schema.parseJson())(text), () => notReport("it is not JSON"))
    if (Predicate.hasProperty(data, "version") && typeof data.version === "number" && data.version > 1) {
      return yield* refuse(`${file} is a report of version ${data.version}. Update understudy to read it.`)
    }
    return yield* Effect.mapError(Schema.decodeUnknown(Report.Json)(data, { onExcessProperty: "preserve" }), (error) => {
      const [first] = ParseResult.ArrayFormatter.formatErrorSync(error)
      const where = first?.path.join(".") || "its content"
      return notReport(`${clip(where, 200)} is ${first?._tag === "Missing" ? "missing" : "of the wrong type"}`)
    })
  })

export const report = (args: Output.Forms & { readonly saved: string }): Effect.Effect<void, Exit, Host> =>
  Effect.gen(function* () {
    yield* Output.prepare(args, args.saved)
    const text = yield* Files.read(args.saved, MAX_MEGABYTES)
    yield* Output.show(yield* decode(args.saved, text), args)
  }).pipe(untilStopped)
