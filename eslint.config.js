import js from "@eslint/js"
import { defineConfig } from "eslint/config"
import tseslint from "typescript-eslint"

export default defineConfig(
  { ignores: ["**/dist", "**/.stryker-tmp", "reports", ".release", "effect4/build"] },
  js.configs.recommended,
  tseslint.configs.recommendedTypeChecked,
  {
    languageOptions: { parserOptions: { project: "tsconfig.json", tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/consistent-type-imports": "error",
      "@typescript-eslint/no-non-null-assertion": "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      // `Effect.gen` takes a generator whether or not it yields.
      "require-yield": "off"
    }
  },
  { files: ["effect4/**"], languageOptions: { parserOptions: { project: "effect4/tsconfig.json" } } },
  {
    files: ["effect4/seam/**"],
    // Effect 3 has types such as `Schema.Schema.Type`, which only a namespace can stand for.
    rules: { "@typescript-eslint/no-namespace": ["error", { allowDeclarations: true }] }
  },
  {
    files: ["packages/*/src/**", "effect4/packages/*/src/**", "effect4/seam/**"],
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "no-restricted-imports": [
        "error",
        ...["effect", "@effect/platform", "@effect/platform-node", "@understudy/core", "@understudy/agents"].map(
          (name) => ({ name, message: "Import the module's own subpath: an index loads every module." })
        )
      ]
    }
  },
  { files: ["**/test/**", "effect4/test-seam/**"], rules: { "@typescript-eslint/no-non-null-assertion": "off" } },
  { files: ["**/*.js", "**/*.mjs"], extends: [tseslint.configs.disableTypeChecked], rules: { "no-undef": "off" } }
)
