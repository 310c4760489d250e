import { readFileSync, writeFileSync } from "node:fs"
import { fileURLToPath } from "node:url"
import { noRetry, scratch } from "./processes.js"

export interface Run<Event> {
  readonly events?: ReadonlyArray<Event>
  /** Printed before the events. */
  readonly raw?: string
  readonly stderr?: string
  readonly end?: number | "hang" | "die"
  readonly onTerm?: ReadonlyArray<Event>
}

const script = fileURLToPath(new URL("stand-in.mjs", import.meta.url))

/** An executable that plays one run each time it is started, and repeats the last. */
export const standIn = <Event>(runs: ReadonlyArray<Run<Event>>) => {
  const path = scratch()
  writeFileSync(path("runs.json"), JSON.stringify(runs))
  return {
    options: { name: "scout", command: [process.execPath, script, path()], retry: noRetry },
    ready: path("ready"),
    calls: () => JSON.parse(readFileSync(path("calls.json"), "utf8")) as Array<{ args: Array<string>; stdin: string }>
  }
}
