/** Facts about this package, which lies as far above `dist/internal` as above `src/internal`. */
import { readFileSync } from "node:fs"
import { fileURLToPath } from "node:url"

const pathOf = (name: string): string => fileURLToPath(new URL(`../../${name}`, import.meta.url))

export const { version } = JSON.parse(readFileSync(pathOf("package.json"), "utf8")) as { readonly version: string } // Our own manifest.

export const schemaPath: string = pathOf("plan.schema.json")
