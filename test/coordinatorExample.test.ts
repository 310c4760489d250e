import { expect, it } from "@effect/vitest"
import * as FakeProvider from "@understudy/testing/FakeProvider"
import { Effect } from "effect"
import { execFile } from "node:child_process"
import { fileURLToPath } from "node:url"
import { promisify } from "node:util"

const cwd = fileURLToPath(new URL("..", import.meta.url))
const KEY = "made-up-example-key"

const example = (...flags: Array<string>) =>
  Effect.promise((signal) =>
    promisify(execFile)(process.execPath, ["--import", "tsx", "examples/coordinator.ts", ...flags], {
      cwd,
      signal,
      env: { ...process.env, EXAMPLE_KEY: KEY }
    })
  )

it.effect("the coordinator example runs with no key, and states its gaps", () =>
  Effect.map(example(), ({ stdout }) => {
    expect(stdout).toMatch(/Tea costs 4\.50[^]*1 of 3 delegated tasks delivered[^]*fix access to `stock`/)
  })
)

it.scoped("the coordinator example uses the endpoint and the key that its flags name", () =>
  Effect.gen(function* () {
    const { url } = yield* FakeProvider.make({ mine: ["From my own endpoint."] }, { apiKey: KEY })
    const { stdout } = yield* example("--base-url", url, "--model", "mine", "--api-key-env", "EXAMPLE_KEY")
    expect(stdout).toMatch(/^From my own endpoint\./)
  })
)
