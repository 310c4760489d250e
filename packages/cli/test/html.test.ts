import { describe, expect, it } from "@effect/vitest"
import { Report } from "@understudy/core"
import { FastCheck, Schema } from "effect"
import { duration, number, percent } from "../src/internal/html/format.js"
import { pick, varied } from "../src/internal/html/limits.js"
import { markup } from "../src/internal/html/markup.js"
import { page } from "../src/internal/html/page.js"
import { stepsOf } from "../src/internal/html/steps.js"
import { crowd, delivering, edited, everything, saved } from "./html/runs.js"

const report = await saved(everything)
const task = (key: string) => report.tasks.find((one) => one.key === key)!
const textOf = (html: string) => html.replace(/<style>.*<\/style>/s, "").replace(/<[^>]*>/g, "")

describe("the template", () => {
  it("lets no part add markup or end an attribute", () => {
    const text = FastCheck.stringOf(FastCheck.oneof(FastCheck.constantFrom(..."<>&\"'"), FastCheck.fullUnicode()))
    FastCheck.assert(
      FastCheck.property(text, (part) => !/[<>"']|&(?!#\d+;)/.test(String(markup`${part}${[[part]]}`))),
      { seed: 1 }
    )
  })

  it("spells out controls, direction marks, tag characters and lone surrogates", () => {
    expect(String(markup`${"\0\x1b[2J\r\u202e\u2066\u200b\u{e0041}\ud800"}`)).toBe(
      "\\u0000\\u001b[2J\\u000d\\u202e\\u2066\\u200b\\u{e0041}\\ud800"
    )
  })

  it("leaves accents, scripts, emoji, tabs and line ends alone", () => {
    expect(String(markup`${"é\tשלום 👩‍🔬\r\n茶"}`)).toBe("é\tשלום 👩‍🔬\n茶")
  })
})

describe("numbers", () => {
  it("clamps a length, whatever the share", () => {
    expect([NaN, -Infinity, -1, 1e-9, 0.64, 7, Infinity].map(percent).join()).toBe("0%,0%,0%,0%,64%,100%,100%")
  })

  it("groups thousands and picks a unit of time", () => {
    expect([1_234_567, -1_000, 0.125, NaN].map((one) => number(one, 3))).toEqual(["1,234,567", "-1,000", "0.125", "?"])
    expect([-5, 999, 1_500, 90_000].map(duration).join().replaceAll("\u00a0", " ")).toBe("0 ms,999 ms,1.5 s,1.5 min")
  })

  it.each([1e308, -1e308, 0, NaN, Infinity])("keeps every mark in bounds when numbers are edited to ±%d", (value) => {
    let sign = 1
    const html = page(edited(report, { number: () => value * (sign = -sign) }))
    const lengths = [...html.matchAll(/ (?:x|x1|x2|width)="([^"]*)%"/g)].map(([, length]) => Number(length))
    expect(lengths.length).toBeGreaterThan(50)
    expect(lengths.filter((length) => !(length >= 0 && length <= 100))).toEqual([])
    expect(html).not.toMatch(/NaN|Infinity|undefined/)
  })
})

describe("steps", () => {
  const story = (key: string) =>
    stepsOf(task(key)).steps.map((step) => {
      if (step._tag === "Wait") return step.to - step.from
      return step._tag === "Attempt" ? step.attempt.via : step.decision.recovery
    })

  it("puts each wait and takeover between the attempts that it parted", () => {
    expect(story("build")).toEqual(["first", 250, "retry", 500, "retry", "Reroute", "reroute"])
    expect(story("review")).toEqual(["first", "Continue", "Stop"])
  })

  it("finds no wait between the overlapping parts of a split", () => {
    expect(story("pages")).toEqual(["first", "Split", "split", "split"])
  })
})

describe("limits", () => {
  it("picks one of each sort before a second of any, in the first order", () => {
    const items = ["a1", "a2", "a3", "b1", "a4", "c1"]
    const weight = varied(
      items,
      (item) => item.charAt(0),
      (item) => (item.startsWith("a") ? 9 : 0)
    )
    expect(pick(items, 4, weight)).toEqual({ kept: ["a1", "a2", "b1", "c1"], left: ["a3", "a4"] })
  })

  it("says how much of a long result it dropped, and splits no character", async () => {
    const text = textOf(page(await saved(delivering(`x${"🍵".repeat(10_000)}`))))
    expect(text).toContain("🍵… 4,002 more characters in the JSON report")
    expect(text).not.toContain("\\ud83c")
  })

  it("keeps the one failed call among many, and counts the rest", () => {
    const { attempts, ...errors } = task("errors")
    const fine = Array.from(
      { length: 200 },
      () => ({ kind: "observe", source: "s", query: "q", status: "ok" }) as const
    )
    const busy = attempts.map((attempt) => ({ ...attempt, calls: [...fine, ...attempt.calls], omittedCalls: 7 }))
    const text = textOf(page({ ...report, tasks: [{ ...errors, attempts: busy }] }))
    expect(text).toContain("Read monitoring for error_rate{release=4.2}: failed")
    expect(text).toContain("… and 151 more calls, in the JSON report")
    expect(text).toContain("The run did not keep 7 further calls")
  })

  it("leaves out routine results before rare ones, and still counts them all", async () => {
    const few = await saved(crowd(10))
    const many = Array.from({ length: 2_500 }, () => few.tasks[1]!)
    const text = textOf(page({ ...few, tasks: [...many, ...few.tasks.slice(-2)] }))
    expect(text).toContain("2,500 of 2,502 tasks delivered")
    expect(text).toContain("… and 501 more results, in the JSON report")
    expect(text).toContain("Version 4.2: a quicker start")
    expect(text).toContain("Exited with code 139")
  })

  it("stops at a depth of nesting, and says so", () => {
    const deep = Array.from({ length: 5_000 }).reduce<Report.TaskJson>(
      (child) => ({ ...task("errors"), children: [child] }),
      task("errors")
    )
    expect(textOf(page({ ...report, tasks: [deep] }))).toContain("… and 1 more nested task, in the JSON report")
  })

  it("survives a value too deep to write", () => {
    const value: unknown = JSON.parse(`${"[".repeat(200_000)}${"]".repeat(200_000)}`)
    const tasks = [{ ...task("build"), status: "delivered", by: "ci", recovered: false, value } as const]
    expect(textOf(page({ ...report, tasks }))).toMatch(/too deep to show|more characters in the JSON report/)
  })
})

describe("the page", () => {
  it("never holds a draft", () => {
    expect(JSON.stringify(task("rollout"))).toContain("DRAFT")
    expect(page(report)).not.toContain("DRAFT")
    expect(page(report)).toContain("failed the audit")
  })

  it("does not call a report with gaps complete, even if it was edited to say so", () => {
    expect(page({ ...report, complete: true })).toContain("<h1>Not complete: 5 of 12 tasks delivered</h1>")
  })

  it.each([0, false, null, ""])("shows the delivered value %j", async (value) => {
    const html = page(await saved(delivering(value)))
    expect(html).toContain("<h1>Complete: 1 of 1 task delivered</h1>")
    expect(textOf(/<pre>.*<\/pre>/.exec(html)![0])).toBe(value === "" ? "empty text" : String(value))
  })

  it("is the same for a report that went through the schema", () => {
    expect(page(Schema.decodeUnknownSync(Report.Json)(report))).toBe(page(report))
  })
})
