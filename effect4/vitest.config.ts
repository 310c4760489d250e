/** The checkout's test settings, for the generated copy. */
import { fileURLToPath } from "node:url"
import { defineConfig } from "vitest/config"
import effect3 from "../vitest.config.js"

const build = fileURLToPath(new URL("build", import.meta.url))

export default defineConfig({
  ...effect3,
  root: build,
  resolve: {
    alias: [
      { find: /^@understudy\/(\w+)$/, replacement: `${build}/packages/$1/src/index.ts` },
      { find: /^@understudy\/(\w+)\/(\w+)$/, replacement: `${build}/packages/$1/src/$2.ts` }
    ]
  },
  // A cross test starts programs on both lines, so only this suite can run it.
  test: { ...effect3.test, include: [...(effect3.test?.include ?? []), "packages/*/test/**/*.cross-test.ts"] }
})
