import { fileURLToPath } from "node:url"
import { defineConfig } from "vitest/config"
import base from "../../vitest.config.js"

export default defineConfig({
  ...base,
  root: fileURLToPath(new URL("../..", import.meta.url)),
  test: {
    ...base.test,
    include: ["test/llama/*.llama.ts"],
    typecheck: { enabled: false },
    fileParallelism: false,
    testTimeout: 120_000
  }
})
