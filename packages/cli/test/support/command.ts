/** Runs the command in a temporary folder: inside the test where that is enough, and otherwise as a process. */
import type * as Report from "@understudy/core/Report"
import { Deferred, Effect } from "effect"
import { spawn } from "node:child_process"
import { once } from "node:events"
import * as Fs from "node:fs"
import { createServer, type IncomingMessage, type ServerResponse } from "node:http"
import { createRequire } from "node:module"
import type { AddressInfo } from "node:net"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { PassThrough } from "node:stream"
import { text } from "node:stream/consumers"
import { fileURLToPath, pathToFileURL } from "node:url"
import { onTestFinished, vi } from "vitest"
import { type Env, Host } from "../../src/internal/host.js"
import { main } from "../../src/internal/main.js"

/** A path from the folder of the tests. */
export const pathOf = (relative: string) => fileURLToPath(new URL(`../${relative}`, import.meta.url))

/** What no output may hold: a control character other than a line feed or a tab, or a direction override. */
// eslint-disable-next-line no-control-regex
export const unsafe = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202e]/

export const hostile = "\x1b[2J\x1b]0;title\x07\x9b31m\r\u202e"

export const until = (check: () => unknown) => vi.waitUntil(check, { timeout: 50_000, interval: 20 })

/** A command agent that runs a script, with its input in `input`. */
export const script = (code: string, more: object = {}) => ({
  type: "command",
  command: [process.execPath, "-e", `const input = process.argv[1]; ${code}`, "--", "{input}"],
  ...more
})

export const echo = { type: "command", command: ["printf", "%s", "{input}"] }

export const broken = { type: "command", command: ["false"], retry: { attempts: 1 } }

/** Writes its process ID to the file that its input names, and never ends by itself. */
export const stuck = script(`require("fs").writeFileSync(input, String(process.pid)); setInterval(() => {}, 1000)`)

export const isAlive = (pid: number) => {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

export const byKey = (stdout: string) =>
  Object.fromEntries((JSON.parse(stdout) as Report.Json).tasks.map((task) => [task.key, task]))

export const source = [
  process.execPath,
  "--import",
  pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href
] as const

export const bin = pathOf("../src/bin.ts")

export const sourceEnv = { PATH: process.env.PATH!, TSX_TSCONFIG_PATH: pathOf("../../../tsconfig.json") }

export const folder = (files: Record<string, string | Buffer | object> = {}) => {
  const cwd = Fs.realpathSync(Fs.mkdtempSync(join(tmpdir(), "understudy-cli-")))
  onTestFinished(() => Fs.rmSync(cwd, { recursive: true, force: true }))
  const write = (name: string, content: string | Buffer | object) => {
    Fs.mkdirSync(join(cwd, name, ".."), { recursive: true })
    const isData = typeof content !== "string" && !Buffer.isBuffer(content)
    Fs.writeFileSync(join(cwd, name), isData ? JSON.stringify(content, null, 2) : content)
  }
  for (const [name, content] of Object.entries(files)) write(name, content)
  const has = (name: string) => Fs.existsSync(join(cwd, name))
  const read = (name: string) => Fs.readFileSync(join(cwd, name), "utf8")

  const start = (line: string | Array<string>, env: Env = {}, terminal: object = {}) => {
    const streams = { stdin: new PassThrough(), stdout: new PassThrough(), stderr: new PassThrough() }
    const seen = { stdout: "", stderr: "" }
    streams.stdout.on("data", (chunk: Buffer) => (seen.stdout += chunk.toString()))
    Object.assign(streams.stderr, terminal).on("data", (chunk: Buffer) => (seen.stderr += chunk.toString()))
    const stopped = Effect.runSync(Deferred.make<void>())
    const args = typeof line === "string" ? line.split(" ").filter(Boolean) : line
    const ended = Effect.runPromise(Effect.provideService(main(args), Host, { ...streams, env, cwd, stopped }))
    const stop = () => Deferred.unsafeDone(stopped, Effect.void)
    onTestFinished(async () => {
      stop()
      await ended
    })
    return { streams, seen, stop, result: ended.then((code) => ({ code, ...seen })) }
  }

  const launch = (line: string, nodeArgs: Array<string> = [], env: Env = {}) => {
    const [program, ...args] = [...source, ...nodeArgs, bin, ...line.split(" ")] as const
    const child = spawn(program, args, { cwd, env: { ...sourceEnv, ...env } })
    onTestFinished(() => void child.kill())
    const exited = once(child, "exit").then(([code]) => code as number | null)
    const finish = async () => {
      const [stdout, stderr, code] = await Promise.all([text(child.stdout), text(child.stderr), exited])
      return { code, stdout, stderr }
    }
    return { child, exited, finish }
  }

  const pidIn = async (name: string) => Number(await until(() => has(name) && read(name)))

  const run = (line: string | Array<string>, env?: Env) => start(line, env).result
  return { cwd, write, has, read, pidIn, start, run, launch }
}

export interface Received {
  readonly method: string
  readonly url: string
  readonly headers: IncomingMessage["headers"]
  readonly body: string
}

/** A service on loopback. What `respond` returns is the body, unless it has answered by itself. */
export const service = async (respond: (request: Received, response: ServerResponse) => string | Promise<string>) => {
  const requests: Array<Received> = []
  const handle = async (incoming: IncomingMessage, response: ServerResponse) => {
    const request = {
      method: incoming.method!,
      url: incoming.url!,
      headers: incoming.headers,
      body: await text(incoming)
    }
    requests.push(request)
    const body = await respond(request, response)
    if (!response.headersSent) response.end(body)
  }
  const server = createServer((incoming, response) => void handle(incoming, response))
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => server.close().closeAllConnections())
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests }
}
