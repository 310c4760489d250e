import { defineConfig } from "vitest/config"

export default defineConfig({
  test: {
    include: ["test/install/*.install.ts"],
    testTimeout: 1_200_000,
    hookTimeout: 1_200_000,
    fileParallelism: false
  }
})
