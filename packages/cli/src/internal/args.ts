/** Reads a command line as people type it, where the parser is stricter or would blame the wrong word. */
import * as Either from "effect/Either"
import { type Exit, refuse } from "./exit.js"

/** The flags that take a value, and what help calls it. */
export const values = { html: "FILE", store: "FILE_OR_URL", "run-id": "ID", "max-runs": "N" } as const

type Args = ReadonlyArray<string>

const takesValue = (arg = ""): boolean => arg.startsWith("--") && Object.hasOwn(values, arg.slice(2))

/** The parser would call such a flag unknown, or give it the next flag. */
const lacksValue = (args: Args, name: string): boolean =>
  args.some((arg, at) => arg === `--${name}=` || (arg === `--${name}` && /^(?:--|-?$)/.test(args[at + 1] ?? "")))

const commandAt = (args: Args): number => args.findIndex((arg, at) => !arg.startsWith("-") && !takesValue(args[at - 1]))

const commandFirst = (args: Args, isCommand: (word: string) => boolean): Args => {
  const at = commandAt(args)
  const word = args[at] ?? ""
  return isCommand(word) ? [word, ...args.toSpliced(at, 1)] : args
}

/** The parser's own search for a late `--help` always finds the help of the first command. */
const asksForHelp = (args: Args): boolean =>
  args[commandAt(args)] === "help" || args.includes("--help") || args.includes("-h")

export const arrange = (args: Args, isCommand: (word: string) => boolean): Either.Either<Args, Exit> => {
  if (asksForHelp(args)) return Either.right([...args.filter(isCommand).slice(0, 1), "--help"])
  const [name, value] = Object.entries(values).find(([one]) => lacksValue(args, one)) ?? []
  return name === undefined
    ? Either.right(commandFirst(args, isCommand))
    : Either.left(refuse(`Expected a value following --${name}, as in --${name} ${value}.`))
}
