/** Checks the relative links of the README and the manual. */
import { existsSync, readFileSync } from "node:fs"
import { dirname, join } from "node:path"

const blank = (text: string): string => text.replace(/[^\n]/g, " ")

/** A page with its fenced blocks blanked, since they hold neither headings nor links. */
const proseOf = (file: string): string => readFileSync(file, "utf8").replace(/^ *(`{3,}).*?^ *\1$/gms, blank)

/** The anchors that GitHub gives to a page's headings. It numbers a repeated heading from 1. */
const anchorsOf = (file: string): ReadonlyArray<string> =>
  Array.from(proseOf(file).matchAll(/^#+ (.+)$/gm), ({ 1: heading = "" }) =>
    heading
      .toLowerCase()
      .replace(/\]\(.*?\)|[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-")
  ).map((anchor, at, anchors) => {
    const earlier = anchors.slice(0, at).filter((other) => other === anchor).length
    return earlier === 0 ? anchor : `${anchor}-${earlier}`
  })

/** A message for each link on a page that leads to no file, or to no heading. */
export const brokenLinks = (checkout: string, page: string): ReadonlyArray<string> => {
  const from = join(checkout, page)
  const text = proseOf(from).replace(/`[^`\n]*`/g, blank)
  return Array.from(text.matchAll(/\]\((?![a-z]+:)([^)#\s]*)(?:#([^)\s]*))?\)/g)).flatMap((link) => {
    const { 1: path = "", 2: anchor, index } = link
    const to = path === "" ? from : join(dirname(from), decodeURI(path))
    const place = `${page}:${text.slice(0, index).split("\n").length}`
    if (!existsSync(to)) return [`${place}: there is no file ${path}`]
    const isBroken = anchor !== undefined && to.endsWith(".md") && !anchorsOf(to).includes(anchor)
    return isBroken ? [`${place}: ${path || "this page"} has no heading #${anchor}`] : []
  })
}
