/** Gives a report to the user, in the forms that the flags ask for. */
import * as Report from "@understudy/core/Report"
import * as Effect from "effect/Effect"
import { codeOf, Exit, exitCodes } from "./exit.js"
import * as Files from "./files.js"
import { type Host, print } from "./host.js"
import * as Text from "./text.js"

export interface Forms {
  readonly json: boolean
  readonly html: string | undefined
}

/** Finds out, before any work is done, whether the page can be written. */
export const prepare = ({ html }: Forms, ...inputs: ReadonlyArray<string>): Effect.Effect<void, Exit, Host> =>
  html === undefined ? Effect.void : Files.checkOutput(html, inputs)

const writePage = (file: string, report: Report.Json): Effect.Effect<void, Exit, Host> =>
  Effect.flatMap(
    Effect.promise(() => import("./html/page.js")),
    ({ page }) => Files.write(file, page(report))
  )

/** The page comes first, since a pager may hold standard output for long. Neither's failure loses the other. */
export const show = (report: Report.Json, { json, html }: Forms): Effect.Effect<void, Exit, Host> =>
  Effect.gen(function* () {
    const written = yield* Effect.exit(html === undefined ? Effect.void : writePage(html, report))
    yield* print(json ? Text.json(report) : Text.printable(Report.toMarkdown(report)))
    yield* written
  })

/** Shows the report of a run, and ends the command with the code that it earns. */
export const conclude = (report: Report.Json, forms: Forms, wasStopped = false): Effect.Effect<never, Exit, Host> =>
  Effect.zipRight(
    show(report, forms),
    new Exit({ code: wasStopped ? exitCodes.interrupted : codeOf(report), lines: [] })
  )
