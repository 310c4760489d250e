/** The commands and their flags. Each command's code is loaded when it runs, which keeps `--help` quick. */
import * as Args from "@effect/cli/Args"
import * as Command from "@effect/cli/Command"
import * as HelpDoc from "@effect/cli/HelpDoc"
import * as Options from "@effect/cli/Options"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { refuse } from "./exit.js"

const lazily =
  <Input, E, R>(load: () => Promise<(input: Input) => Effect.Effect<void, E, R>>) =>
  (input: Input): Effect.Effect<void, E, R> =>
    Effect.flatMap(Effect.promise(load), (command) => command(input))

/** Without the check, a mistyped flag would be taken for the argument, and the argument blamed. */
const argument = (name: string, description: string): Args.Args<string> =>
  Args.text({ name }).pipe(
    Args.withDescription(description),
    Args.mapEffect((value) =>
      value.startsWith("-") ? Effect.fail(HelpDoc.p(`Unknown flag: '${value}'`)) : Effect.succeed(value)
    )
  )

const option = (name: string, value: string, description: string): Options.Options<string> =>
  Options.text(name).pipe(
    Options.withPseudoName(value),
    Options.withDescription(description),
    Options.filterMap(
      Option.liftPredicate((text) => text !== "" && !text.startsWith("--")),
      `Expected a value following option: '--${name}'`
    )
  )

const optional = <A>(self: Options.Options<A>): Options.Options<A | undefined> => Options.withDefault(self, undefined)

const flag = (name: string, description: string): Options.Options<boolean> =>
  Options.boolean(name).pipe(Options.withDescription(description))

const plan = argument("plan", "A plan file, in YAML or JSON.")
const json = flag("json", "Print JSON in place of Markdown.")
const html = optional(option("html", "FILE", "Also write the report as one self-contained page."))
const store = option("store", "FILE_OR_URL", "A SQLite file or a postgres:// URL that keeps runs.")
const runId = option("run-id", "ID", "Names a run in the store.")

const run = Command.make(
  "run",
  { plan, json, html, store: optional(store), runId: optional(runId) },
  lazily(async () => (await import("./commands/run.js")).run)
).pipe(Command.withDescription("Run a plan and print its report."))

const check = Command.make(
  "check",
  { plan },
  lazily(async () => (await import("./commands/check.js")).check)
).pipe(Command.withDescription("Validate a plan without running it."))

const init = Command.make(
  "init",
  { file: Args.optional(argument("file", "Default: plan.yaml. It is never overwritten.")) },
  lazily(async () => (await import("./commands/init.js")).init)
).pipe(Command.withDescription("Write a starter plan that runs as it is."))

const schema = Command.make(
  "schema",
  {},
  lazily(async () => (await import("./commands/schema.js")).schema)
).pipe(Command.withDescription("Print the JSON Schema of plans, for editors."))

const report = Command.make(
  "report",
  { saved: argument("saved", "A report that was saved with --json."), json, html },
  lazily(async () => (await import("./commands/report.js")).report)
).pipe(Command.withDescription("Show a saved report again."))

export const understudy = Command.make("understudy", {}, () =>
  refuse('Name a command, as in "understudy init" or "understudy run plan.yaml". "understudy --help" lists them all.')
).pipe(
  Command.withDescription("Runs subagents from a plan, keeps what worked, and says what is missing."),
  Command.withSubcommands([run, check, init, schema, report])
)
