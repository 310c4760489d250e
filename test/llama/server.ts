import * as AnthropicModel from "@understudy/agents/AnthropicModel"
import * as OpenAiModel from "@understudy/agents/OpenAiModel"
import * as OpenAiResponsesModel from "@understudy/agents/OpenAiResponsesModel"
import { Effect, Redacted } from "effect"
import { spawn } from "node:child_process"
import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { babbler } from "./gguf.js"

export const KEY = "made-up-llama-key-41"

const program = process.env["LLAMA_SERVER"] || "llama-server"

const modelFile = (bytes: Buffer) =>
  Effect.acquireRelease(
    Effect.sync(() => mkdtempSync(join(tmpdir(), "understudy-llama-"))),
    (folder) => Effect.sync(() => rmSync(folder, { recursive: true }))
  ).pipe(
    Effect.map((folder) => join(folder, "tiny.gguf")),
    Effect.tap((file) => writeFileSync(file, bytes))
  )

const launch = (args: ReadonlyArray<string>) => {
  // The server also takes its settings from LLAMA_* variables.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("LLAMA_")))
  const child = spawn(program, args, { env, stdio: ["ignore", "pipe", "pipe"] })
  const state = { log: "", running: true }
  for (const output of [child.stdout, child.stderr]) output.on("data", (data: Buffer) => (state.log += data.toString()))
  child.on("error", (error) => (state.log += `${error.message}\nSet LLAMA_SERVER, or see docs/how-it-is-tested.md.`))
  const closed = new Promise((resolve) => child.once("close", resolve)).then(() => (state.running = false))
  const kill = Effect.promise(async () => {
    child.kill("SIGKILL")
    await closed
  })
  return { state, kill }
}

/** A real llama-server on a free loopback port, until the scope closes. */
export const llamaServer = (contextTokens: number, model = babbler(), template = "chatml") =>
  Effect.gen(function* () {
    const args = [
      ...["--model", yield* modelFile(model), "--host", "127.0.0.1", "--port", "0", "--api-key", KEY],
      ...[
        "--ctx-size",
        String(contextTokens),
        "--parallel",
        "1",
        "--threads",
        "1",
        "--jinja",
        "--chat-template",
        template
      ]
    ]
    const { kill, state } = yield* Effect.acquireRelease(
      Effect.sync(() => launch(args)),
      ({ kill }) => kill
    )
    const url = yield* Effect.promise(async (signal) => {
      while (state.running) {
        const url = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(state.log)?.[1]
        if (url !== undefined && (await fetch(`${url}/health`, { signal })).ok) return url
        await sleep(50, undefined, { signal })
      }
      throw new Error(`${program} did not start:\n${state.log}`)
    })
    return { url, kill }
  })

type Settings = Partial<AnthropicModel.Options>

const common = { model: "tiny", apiKey: Redacted.make(KEY) }

export const adapters = {
  anthropic: (url: string, settings?: Settings) => AnthropicModel.make({ ...common, baseUrl: url, ...settings }),
  openai: (url: string, settings?: Settings) => OpenAiModel.make({ ...common, baseUrl: `${url}/v1`, ...settings }),
  responses: (url: string, settings?: Settings) =>
    OpenAiResponsesModel.make({ ...common, baseUrl: `${url}/v1`, ...settings })
}
