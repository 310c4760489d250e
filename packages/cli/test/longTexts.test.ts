import { execFile } from "node:child_process"
import { fileURLToPath } from "node:url"
import { promisify } from "node:util"
import { expect, it } from "vitest"

// V8 stops optimising patterns by itself in a process that has compiled many.
it("megabytes in a plan, a row or an error are read even when patterns are not optimised", async () => {
  const program = fileURLToPath(new URL("support/longTexts.ts", import.meta.url))
  const { stdout } = await promisify(execFile)(process.execPath, ["--no-regexp-optimization", "--import=tsx", program])
  expect(JSON.parse(stdout)).toEqual({ names: "item", isRowKept: true, filled: ',"a"]', reason: "timeout" })
})
