/** Makes docs/images/report.png from a real fan-out over scripted sources. It looks best with Inter and JetBrains Mono. */
import { writeFile } from "node:fs/promises"
import * as Effect from "effect/Effect"
import { page } from "../packages/cli/src/internal/html/page.js"
import { launch } from "../packages/cli/test/html/chromium.js"
import { releaseCheck } from "../packages/cli/test/html/runs.js"

const WIDTH = 920
const MAX_BYTES = 200_000

const report = await Effect.runPromise(releaseCheck)
const browser = await launch()
try {
  const tab = await browser.newPage({ viewport: { width: WIDTH, height: 600 }, colorScheme: "light" })
  await tab.setContent(page(report))
  const height = await tab.locator("main").evaluate((main) => Math.ceil(main.getBoundingClientRect().bottom) + 28)
  const picture = await tab.screenshot({ fullPage: true, clip: { x: 0, y: 0, width: WIDTH, height } })
  if (picture.length > MAX_BYTES) throw new Error(`The picture has ${picture.length} bytes, over ${MAX_BYTES}`)
  await writeFile(new URL("../docs/images/report.png", import.meta.url), picture)
} finally {
  await browser.close()
}
