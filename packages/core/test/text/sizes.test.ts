import { describe, expect, it } from "@effect/vitest"
import { Classify, Redact, UnsafeJournal } from "@understudy/core"
import { Option, Redacted } from "effect"
import { toJson, toSafeJson, toSafeText, toText, withoutSecrets } from "../../src/internal/text/text.js"
import { hostile } from "./hostile.js"

describe("masking", () => {
  it.each(["eyJ", "sk-", "Bearer 1", "?key=", "€ api_key: 1"])("reads to the end of megabytes after %j", (start) => {
    const text = `${start}${"a".repeat(9_000_000)} and token=abcd`
    expect(Redact.text(text).slice(-21)).toBe(" and token=[redacted]")
    expect(UnsafeJournal.forHash(text).slice(-21)).toBe(" and token=[redacted]")
  })

  it("takes a secret that is too long for a regular expression", () => {
    const secret = "a1".repeat(100_000)
    expect(Redact.known(`(${secret})`, [secret])).toBe("([redacted])")
    expect(UnsafeJournal.forHash(`(${secret})`, [secret])).toBe("([redacted])")
  })

  it("takes thousands of long strings that differ only at their ends", () => {
    const start = "x".repeat(17_000)
    const chunks = Array.from({ length: 4_000 }, (_, index) => start + String(index).padStart(4, "0"))
    expect(withoutSecrets(chunks, ["correct-horse"]) === chunks).toBe(true)
  })

  it("takes thousands of secrets", () => {
    const values = Array.from({ length: 20_000 }, (_, index) => `value-${index}-x`)
    const found = Redact.find(values.map((value) => `token=${value}`).join("&"))
    expect(new Set(Redact.known(values.join(" "), found).split(" "))).toEqual(new Set(["[redacted]"]))
  })

  it("prepares a frozen list of secrets once, however many texts it masks", () => {
    const values = Array.from({ length: 20_000 }, (_, index) => `value-${index}-x`)
    const secrets = Object.freeze([...values])
    expect(new Set(values.map((value) => Redact.known(value, secrets)))).toEqual(new Set(["[redacted]"]))
  })

  it("sees a secret that was added to a list after it was last used", () => {
    const secrets = ["horse"]
    expect(Redact.known("horse staple", secrets)).toBe("[redacted] staple")
    secrets.push("staple")
    expect(Redact.known("horse staple", secrets)).toBe("[redacted] [redacted]")
  })

  it("passes over a secret that has been wiped", () => {
    const wiped = Redacted.make("gone")
    Redacted.unsafeWipe(wiped)
    expect(Redact.text("a horse", [wiped, "horse"])).toBe("a [redacted]")
  })
})

describe.each(hostile)("%s", (_, make) => {
  it("can be written as text and JSON", () => {
    const value = { before: "horse", odd: make() }
    expect(toText(value).slice(0, 17)).toBe('{"before":"horse"')
    expect(toSafeText(value, ["horse"])).toContain('{"before":"[redacted]"')
    expect(Object.keys(toJson(value) as object)).toEqual(["before", "odd"])
    expect((toSafeJson(value, ["horse"]) as typeof value).before).toBe("[redacted]")
  })

  it("is kept as it is beside a secret", () => {
    const odd = make()
    const masked = withoutSecrets({ before: "horse", odd }, ["horse"]) as { before: string; odd: object }
    expect([masked.before, masked.odd === odd]).toEqual(["[redacted]", true])
  })

  it("can be classified", () => {
    expect(Classify.error(make()).category).toBe("crash")
    const failure = Classify.http({ status: 503, headers: make() as never, body: "" })
    expect(Option.getOrThrow(failure).reason).toBe("unavailable")
  })
})

it("two huge binary inputs have different texts", () => {
  const bytes = new Uint8Array(21_000_000)
  expect(toText(bytes)).not.toBe(toText(bytes.fill(1, -1)))
})

it("a response whose rule throws is a defect", () => {
  const rules = [() => Option.some(JSON.parse("{") as never)]
  expect(Option.getOrThrow(Classify.http({ status: 200, headers: {}, body: "" }, { rules })).reason).toBe("defect")
})
