/** Starts a program on Windows, where npm installs one as a `.cmd` file that only `cmd.exe` can run. */
import * as Effect from "effect/Effect"
import { field } from "../json.js"
import type { Launch } from "./launch.js"
import { directly, type Program, type Refusal } from "./program.js"

/** What `cross-spawn` would start. Its published types leave this function out. */
type Parse = (
  program: string,
  args: ReadonlyArray<string>,
  options: Pick<Launch, "cwd" | "env">
) => {
  readonly command: string
  readonly args: ReadonlyArray<string>
  readonly file: string | undefined
  readonly options: { readonly windowsVerbatimArguments?: boolean }
}

/** It fails if an argument has a line break, which `cmd.exe` would read as the start of another command. */
export const onWindows = ({ argv, cwd, env }: Launch): Effect.Effect<Program, Refusal> =>
  Effect.tryPromise({
    try: async () => {
      const { _parse: parse } = (await import("#cross-spawn")).default as unknown as { readonly _parse: Parse }
      const { command, args, file, options } = parse(argv[0], argv.slice(1), { cwd, env })
      // `cmd.exe` would report a missing program only as exit code 1.
      if (file === undefined) return directly(argv)
      if (!options.windowsVerbatimArguments) return directly([command, ...args])
      // The last argument is the escaped line, in quotes. A shell command is the platform's only way to pass it unchanged.
      return { command: args.at(-1)?.slice(1, -1) ?? "", args: [], shell: true }
    },
    catch: (error) => ({ code: field(error, "code"), isDirectory: false })
  })
