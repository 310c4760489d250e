/** A program as a subagent. It needs a `CommandExecutor`, such as the one in `NodeContext.layer`. */
import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import * as Failure from "@understudy/core/Failure"
import * as Ledger from "@understudy/core/Ledger"
import * as Redact from "@understudy/core/Redact"
import * as Subagent from "@understudy/core/Subagent"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { NoInfer } from "effect/Types"
import * as check from "./internal/check.js"
import * as checkProcess from "./internal/command/options.js"
import { type Ending, failureOfCommand } from "./internal/command/endings.js"
import { type Env, environment, type Launch, secretsOf, show } from "./internal/command/launch.js"
import { collector } from "./internal/command/output.js"
import * as Process from "./internal/command/process.js"
import * as Format from "./internal/format.js"
import { fromEither } from "./internal/fromEither.js"

export type { Ending } from "./internal/command/endings.js"

/** The options of `make`. */
export interface Options<
  I = string,
  F extends Format.Format = "text",
  Decoded = never,
  ROutput = never,
  RRetry = never
> extends Subagent.Options<RRetry> {
  /**
   * The program and its arguments. No shell is involved, so `{input}` stays within its one argument. An input that is
   * not text is given as JSON.
   */
  readonly command: ReadonlyArray<string> | ((input: I) => ReadonlyArray<string>)
  /** Text for standard input, which may hold `{input}`. Default: none. Either way it is then closed. */
  readonly stdin?: string | ((input: I) => string) | undefined
  /** Default: this process's directory. */
  readonly cwd?: string | undefined
  /**
   * Added to the few variables that are inherited, such as `PATH` and `HOME`. `undefined` withholds one of those. A
   * value that is `Redacted` or has a name such as `API_KEY` is masked, and so is the password of a proxy.
   */
  readonly env?: Env | undefined
  /** Default `[0]`. */
  readonly okExitCodes?: ReadonlyArray<number> | undefined
  /** Your own reading of any other ending. `None` leaves it to the built-in rules. */
  readonly classify?: ((ending: Ending) => Option.Option<Failure.Failure>) | undefined
  /** How to read standard output. Default `"text"`. No output is `""`, `null` or `[]`. */
  readonly as?: F | undefined
  /** Decodes that value. One that does not fit is an `invalid_output` failure. */
  readonly output?: Subagent.Output<Decoded, ROutput> | undefined
  /** The ledger source, and so the circuit. Default: the name. */
  readonly source?: string | undefined
  /** Whether it changes the world. Default false. */
  readonly writes?: boolean | "idempotent" | undefined
  /** The cap on standard output. Default 10 MiB. */
  readonly maxBytes?: number | undefined
}

/** A function as the replacement keeps `$&` in the input from being read as a pattern. */
const fill = (template: string, input: unknown): string =>
  template.replaceAll("{input}", () => (typeof input === "string" ? input : (JSON.stringify(input) ?? "")))

/**
 * Makes an evidence subagent whose value is a program's standard output.
 *
 * Each line is also kept as a finding, up to 4,000 characters of it.
 *
 * @example
 * ```ts
 * import { Command } from "@understudy/agents"
 * import { Subagent } from "@understudy/core"
 *
 * const search = Command.make({
 *   name: "search",
 *   command: ["grep", "-rn", "-e", "{input}", "src"],
 *   okExitCodes: [0, 1],
 *   as: "lines"
 * })
 * const lines = Subagent.run(search, "TODO")
 * ```
 */
export const make = <I = string, F extends Format.Format = "text", Decoded = never, ROutput = never, RRetry = never>(
  options: Options<I, F, Decoded, ROutput, RRetry>
): Subagent.Subagent<
  I,
  NoInfer<[Decoded] extends [never] ? Format.Formatted[F] : Decoded>,
  NoInfer<CommandExecutor | ROutput | RRetry>,
  "evidence"
> => {
  const { name, command, cwd, classify, stdin = "", okExitCodes = [0], source = name, writes = false } = options
  const where = `Command.make "${name}"`
  const format = Format.check(where, options.as)
  const maxBytes = check.count(where, "maxBytes", options.maxBytes) ?? 10 * 1024 * 1024
  if (typeof command !== "function") checkProcess.argv(where, command)
  if (okExitCodes.length === 0 || !okExitCodes.every(Number.isInteger)) {
    check.reject(where, "okExitCodes must be a list of whole numbers, such as [0, 1]")
  }
  check.writes(where, writes)
  checkProcess.env(where, options.env)
  const secrets = secretsOf(options)

  const launchOf = (input: I): Launch => ({
    argv: checkProcess.argv(
      where,
      typeof command === "function" ? command(input) : command.map((arg) => fill(arg, input))
    ),
    stdin: typeof stdin === "function" ? stdin(input) : fill(stdin, input),
    cwd,
    env: environment(options.env),
    secrets
  })

  const execute = (launch: Launch, query: string): Effect.Effect<unknown, Failure.Failure, CommandExecutor> =>
    Effect.gen(function* () {
      const output = collector(maxBytes, Object.freeze([...secrets, ...Redact.find(query)]))
      const ending = yield* Effect.ensuring(Process.run(launch, output.read), output.finish)
      if (ending.code === undefined || !okExitCodes.includes(ending.code)) {
        return yield* Option.getOrElse(classify?.(ending) ?? Option.none(), () =>
          failureOfCommand(launch.argv[0], ending, output.text())
        )
      }
      const text = output.text()
      if (format === "json" && text.trim() === "") return null
      return yield* fromEither(Format.parse(format, text, "Its output"))
    })

  const run = (input: I): Effect.Effect<unknown, Failure.Failure, CommandExecutor | Ledger.Ledger> => {
    const launch = launchOf(input)
    const query = show(launch, secrets)
    if (!writes) return Ledger.observe(source, query)(execute(launch, query))
    // Whatever its exit code says, a program that has started may have done part of its work.
    return execute(launch, query).pipe(
      Effect.mapError((failure) => Failure.copy(failure, { landed: failure.landed ?? true })),
      Ledger.perform(source, query, { idempotent: writes === "idempotent" })
    )
  }

  // `run` gives the value of the format `F`, which its branches cannot show the type checker.
  const typed = run as (
    input: I
  ) => Effect.Effect<Format.Formatted[F], Failure.Failure, CommandExecutor | Ledger.Ledger>
  return Subagent.make({ ...options, secrets, grace: options.grace ?? Process.GRACE, run: typed })
}
