/** Where the parts of the Effect 4 line are. docs/architecture.md explains them. */
import { join } from "node:path"
import { root } from "../workspace.js"

/** What is written by hand for Effect 4, and that line's own install. */
export const home: string = join(root, "effect4")

/** The generated copy of the checkout. It is never committed. */
export const build: string = join(home, "build")

/** The packages that have an Effect 4 build, each after those that it needs. The command stays on Effect 3. */
export const libraries: ReadonlyArray<string> = ["core", "agents", "testing", "durable"]

/** The page whose examples are written for Effect 4. */
export const effect4Page = "docs/effect-4.md"

/** The pages whose examples hold on both lines. */
export const sharedPages: ReadonlyArray<string> = ["README.md", "docs/tutorial.md"]

/** What is copied, as paths in the checkout. */
export const copied: ReadonlyArray<string> = [
  ...libraries.flatMap((name) => ["src", "test", "tsconfig.json"].map((part) => `packages/${name}/${part}`)),
  effect4Page,
  ...sharedPages,
  "scripts/workspace.ts",
  "test/bench",
  "test/approval",
  "test/laws.test.ts",
  "test/scenarios",
  "test/simulation",
  "test/support",
  "test/types",
  "tsconfig.base.json",
  "tsconfig.json"
]

/** What is left out of the copy. */
export const effect3Only: ReadonlyArray<RegExp> = [
  // The bridge to `@effect/schema`, which needs Effect 3.
  /LegacySchema(\.test)?\.ts$/i
]
