/** The machine's own Chromium, driven by Playwright. */
import { existsSync } from "node:fs"
import { delimiter, join } from "node:path"
import { type Browser, chromium } from "playwright-core"

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((directory) => ["chromium", "chromium-browser"].map((name) => join(directory, name)))

/** A `CHROMIUM` that names no file is a mistake, and fails at launch. */
export const executablePath: string | undefined = process.env.CHROMIUM || onPath.find((path) => existsSync(path))

export const notFound = "Chromium was not found: put it on PATH, or set CHROMIUM to its path."

export const launch = (): Promise<Browser> =>
  executablePath === undefined
    ? Promise.reject(new Error(notFound))
    : chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", "--disable-lcd-text"] })
