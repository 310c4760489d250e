/** A server that is a child process. */
import { getDefaultEnvironment } from "@modelcontextprotocol/sdk/client/stdio.js"
import { CrashError, PermanentError } from "@understudy/core/Failure"
import * as Redact from "@understudy/core/Redact"
import * as Effect from "effect/Effect"
import * as checkProcess from "../command/options.js"
import { environment, secretsOf } from "../command/launch.js"
import { found } from "../http/credentials.js"
import { ChildTransport } from "./childTransport.js"
import type { Endpoint, Link } from "./link.js"

/** A server that is started as a child process. */
export interface Stdio {
  /** The program and its arguments. No shell is involved. */
  readonly command: ReadonlyArray<string>
  /** Added to the few variables that a command inherits, and `SHELL` and `TERM`. `Redacted` values are masked. */
  readonly env?: Readonly<Record<string, Redact.Secret>> | undefined
  /** Default: this process's directory. */
  readonly cwd?: string | undefined
}

/** Far more is kept than shown, so that a credential is masked before any cut can split it. */
const STDERR = { kept: 16_000, shown: 500 }

export const endpoint = (where: string, options: Stdio, given: ReadonlyArray<Redact.Secret>): Endpoint => {
  const { cwd, env = {} } = options
  const argv = checkProcess.argv(where, options.command)
  const [command, ...args] = argv
  checkProcess.env(where, env)
  const credentials = found(secretsOf({ env, secrets: given }), Redact.find(args.join(" ")))
  const launch = { argv, cwd, env: { ...getDefaultEnvironment(), ...environment(env) } }

  const link = (retire: () => void): Link => {
    let stderr = ""
    const note = (text: string): void => void (stderr = (stderr + text).slice(-STDERR.kept))
    const lastWords = (): string => {
      const tail = Redact.text(stderr, credentials.secrets).trim().slice(-STDERR.shown)
      return tail === "" ? "" : `. It said: ${tail}`
    }
    return {
      transport: new ChildTransport(launch, { note, retire }),
      lost: () => new CrashError({ reason: "exit", message: `The MCP server exited${lastWords()}` }),
      notReady: ({ category, message }) =>
        new PermanentError({
          reason: "precondition",
          message: `The MCP server ${command} did not start: ${category === "crash" ? "it exited" : message}${lastWords()}`,
          alternatives: ["Check its command, directory and environment"]
        }),
      endSession: Effect.void
    }
  }
  return { ...credentials, link }
}
