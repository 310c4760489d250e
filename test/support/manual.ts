import { readFileSync } from "node:fs"
import { join } from "node:path"
import { root } from "../../scripts/workspace.js"

/** An output as it can be compared: a loopback server gets another port each time. */
export const withoutPorts = (output: string) => output.trim().replace(/127\.0\.0\.1:\d+/g, "127.0.0.1:PORT")

/** A page's blocks that start with their file's name, each with the output that is shown straight after it. */
export const programsOf = (page: string) =>
  Array.from(
    readFileSync(join(root, page), "utf8").matchAll(/^```ts\n(\/\/ (\w+\.ts)\n.*?)^```\n(?:\n```text\n(.*?)^```)?/gms),
    ([, code, name, output]) => ({ name: name!, code: code!, output: output && withoutPorts(output) })
  )
