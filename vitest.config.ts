import { availableParallelism } from "node:os"
import { fileURLToPath } from "node:url"
import { defineConfig, type Plugin } from "vitest/config"

const packages = fileURLToPath(new URL("packages", import.meta.url))

/** With fewer, the pool can stop an idle worker twice at the end of a run, and that fails the run. */
const keepWorkers: Plugin = {
  name: "keep-workers",
  configureVitest: ({ vitest: { config } }) => void (config.minWorkers = config.maxWorkers)
}

export default defineConfig({
  plugins: [keepWorkers],
  resolve: {
    alias: [
      { find: /^@understudy\/(\w+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@understudy\/(\w+)\/(\w+)$/, replacement: `${packages}/$1/src/$2.ts` }
    ]
  },
  test: {
    include: ["packages/*/test/**/*.test.ts", "test/**/*.test.ts"],
    setupFiles: ["test/support/clear-provider-env.ts", "test/support/shared-process.ts"],
    isolate: false,
    // Many tests wait on sockets, processes and timers, and another worker can use the core meanwhile.
    maxWorkers: availableParallelism() + 1,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    typecheck: { enabled: true, include: ["test/types/*.test-d.ts"], tsconfig: "test/types/tsconfig.json" }
  }
})
