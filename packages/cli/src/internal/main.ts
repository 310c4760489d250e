/** Runs a command line and gives its exit code. */
import * as CliConfig from "@effect/cli/CliConfig"
import * as Command from "@effect/cli/Command"
import * as ValidationError from "@effect/cli/ValidationError"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as NodePath from "@effect/platform-node/NodePath"
import * as NodeTerminal from "@effect/platform-node/NodeTerminal"
import * as Redact from "@understudy/core/Redact"
import * as Cause from "effect/Cause"
import * as Console from "effect/Console"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import { stripVTControlCharacters } from "node:util"
import { lackingValue, understudy } from "./cli.js"
import { type ExitCode, exitCodes, refuse } from "./exit.js"
import { Host, type Output, tell, write } from "./host.js"
import { version } from "./package.js"
import { line, printable } from "./text.js"

/** `@effect/cli` colours its help and errors wherever they go, and quotes arguments as they came. */
const plainly =
  (output: Output) =>
  (...parts: ReadonlyArray<unknown>): Effect.Effect<void> =>
    Effect.asVoid(write(output, `${printable(Redact.text(stripVTControlCharacters(parts.join(" ")))).trimEnd()}\n`))

const services = Layer.unwrapEffect(
  Effect.gen(function* () {
    const { stdout, stderr } = yield* Host
    const console = yield* Console.consoleWith(Effect.succeed)
    // Standard output is for the report or the MCP protocol alone.
    const logger = Logger.map(Logger.logfmtLogger, (text) => void stderr.write(`${line(text)}\n`))
    return Layer.mergeAll(
      Console.setConsole({ ...console, log: plainly(stdout), error: plainly(stderr) }),
      Logger.replace(Logger.defaultLogger, logger),
      CliConfig.layer({ showBuiltIns: false, showTypes: false, finalCheckBuiltIn: true }),
      NodeFileSystem.layer,
      NodePath.layer,
      NodeTerminal.layer
    )
  })
)

const run = Command.run(understudy, { name: "understudy", version, executable: "understudy" })

export const main = (args: ReadonlyArray<string>): Effect.Effect<ExitCode, never, Host> =>
  Effect.gen(function* () {
    const problem = lackingValue(args)
    return yield* problem === undefined ? run(["node", "understudy", ...args]) : refuse(problem)
  }).pipe(
    Effect.provide(services),
    Effect.as(exitCodes.ok),
    Effect.catchIf(ValidationError.isValidationError, () =>
      Effect.as(tell('Run "understudy --help" for the commands and their flags.'), exitCodes.refused)
    ),
    Effect.catchTag("Exit", ({ code, lines }) => Effect.as(tell(...lines), code)),
    Effect.catchAllCause((cause) => Effect.as(tell(...Cause.pretty(cause).split("\n")), exitCodes.failed))
  )
