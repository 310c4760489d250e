import { defineConfig } from "vitest/config"
import base from "../vitest.config.js"

/** The tests that Stryker holds each mutant against. */
export default defineConfig({
  resolve: base.resolve ?? {},
  test: { include: ["packages/core/test/{breaker,ledger,retry,takeover}.test.ts"], testTimeout: 20_000 }
})
