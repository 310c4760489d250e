import { describe, expect, it } from "@effect/vitest"
import { Redact, UnsafeJournal } from "@understudy/core"
import { FastCheck as fc } from "effect"
import { toSafeJson, toSafeText } from "../../src/internal/text/text.js"

const each = (text: string, write: (code: number) => string) =>
  text.replace(/[^]/g, (character) => write(character.charCodeAt(0)))

const json = (text: string) => JSON.stringify(text).slice(1, -1)

const escapings: Record<string, (text: string) => string> = {
  JSON: json,
  "JSON with \\/": (text) => json(text).replaceAll("/", "\\/"),
  "\\uXXXX": (text) => each(text, (code) => `\\u${code.toString(16).toUpperCase().padStart(4, "0")}`),
  percent: encodeURIComponent,
  "lower-case percent": (text) => encodeURIComponent(text).replace(/%../g, (escape) => escape.toLowerCase()),
  HTML: (text) => text.replace(/[&<"/]/g, (mark) => `&#x${mark.charCodeAt(0).toString(16)};`)
}

describe("a declared secret", () => {
  it("is masked, and nothing around it, under any three layers of escaping", () => {
    const secret = fc.stringOf(fc.constantFrom(...'gZ7/+="\n é€😀<'), { minLength: 4, maxLength: 12 })
    const layers = fc.array(fc.constantFrom(...Object.values(escapings)), { maxLength: 3 })
    const isMasked = fc.property(secret, layers, (value, escapes) => {
      const written = escapes.reduce((text, escape) => escape(text), value)
      expect(Redact.known(`a\\n%20|${written}|\\/b`, [value])).toBe("a\\n%20|[redacted]|\\/b")
    })
    fc.assert(isMasked, { seed: 1, numRuns: 500 })
  })

  it.each([
    ["as a form writes it", "open sesame+1", "open+sesame%2B1"],
    ["when it holds what looks like an escape", "50%41\\n/off", "50%41\\\\n\\/off"],
    ["without the line break that it was read with", "correct-horse\n", "correct-horse"],
    ["with other line endings", "correct\nhorse", "correct\r\nhorse"],
    ["as printf %q and re.escape write it", "p$ss!a-b.c d", String.raw`p\$ss\!a\-b\.c\ d`],
    ["as set -x writes it", "it's mine", String.raw`it'\''s mine`],
    ["as shlex.quote writes it", "it's mine", `it'"'"'s mine`],
    ["as SQL writes it", "it's mine", "it''s mine"],
    ["as CSV writes it", 'say "hi" now', 'say ""hi"" now'],
    ["as Python writes bytes", "pässword", String.raw`p\xc3\xa4ssword`],
    ["as Python's ascii writes it", "pass😀", String.raw`pass\U0001f600`],
    ["with HTML's named characters", "a+b/ä=ÿ", "a&plus;b&sol;&auml;&equals;&yuml;"],
    ["with a lone surrogate", "abcd\ud800", "abcd%EF%BF%BD"],
    ["with a colour code inside it", "correct-horse", "correct\x1b[01;31m\x1b[K-horse"]
  ])("is masked %s", (_, secret, written) => {
    expect(Redact.known(`(${written})`, [secret])).toBe("([redacted])")
  })

  it("is masked when it ends in a backslash that passes for the start of an escape", () => {
    expect(Redact.known("say&quot;hi\\&lt;", ['say"hi\\'])).toBe("[redacted]\\&lt;")
  })

  it("is masked whole where it overlaps another", () => {
    expect(Redact.known("x abcdefgh y", ["abcdef", "defgh"])).toBe("x [redacted] y")
  })

  it("is found among hundreds as it is alone", () => {
    const padding = Array.from({ length: 200 }, (_, index) => `ab${index}ba${index}`)
    const word = fc.stringOf(fc.constantFrom("a", "b"), { minLength: 4, maxLength: 7 })
    const agrees = fc.property(fc.array(word, { maxLength: 5 }), fc.array(word), (secrets, words) => {
      const masked = Redact.known(words.join(" "), [...secrets, ...padding]).split(" ")
      words.forEach((one, index) => {
        expect(masked[index] !== one).toBe(secrets.some((secret) => one.includes(secret)))
        for (const secret of secrets) expect(masked[index]).not.toContain(secret)
      })
    })
    fc.assert(agrees, { seed: 2, numRuns: 200 })
  })

  it("is masked in names and Map keys, and no field is lost", () => {
    const value = { "horse-1": 1, "horse-2": new Map([["horse-1", 2]]), pin: 90210 }
    expect(toSafeJson(value, ["horse-1", "horse-2", "90210"])).toEqual({
      "[redacted]": 1,
      "[redacted] (2)": [["[redacted]", 2]],
      pin: "[redacted]"
    })
  })
})

describe("a credential that was not declared", () => {
  const key = "sk-made-up-0123456789"

  it.each(["\n", "\t", "\r\n", "\x1b[31m", "\x1b[1;38;5;9m", "\x1b(B", "%20", "\\033[0m"])(
    "is masked after %j, however that is escaped",
    (before) => {
      for (const escape of [String, json, (text: string) => json(json(text))]) {
        const text = escape(`bad${before}${key} here`)
        expect(Redact.text(text)).toBe(text.replace(key, "[redacted]"))
        expect(Redact.find(text)).toContain(key)
      }
    }
  )

  it.each([
    ["redis://me:p@ss@w0rd@db/0", "redis://[redacted]@db/0"],
    ["redis://me:p/ss#w0rd@db/0", "redis://[redacted]@db/0"],
    ["redis:\\/\\/me:p@ssw0rd@db", "redis:\\/\\/[redacted]@db"],
    ["?next=https%3A%2F%2Fme%3Apass%40db", "?next=https%3A%2F%2F[redacted]%40db"],
    ["Authorization:\tBearer\tabcd", "Authorization:\tBearer\t[redacted]"],
    ["api_key:\n  abcd1234abcd1234", "api_key:\n  [redacted]"],
    ["token=\x1b[1mabcd\x1b[0m", "token=[redacted][1m[redacted]\x1b[0m"],
    ['{"password":"ab\\"cd[ef","user":"me"}', '{"password":"[redacted]","user":"me"}']
  ])("is masked in %j", (text, masked) => {
    expect(Redact.text(text)).toBe(masked)
  })

  it("is masked under a Map key with a secret's name", () => {
    expect(toSafeJson(new Map([["password", "plain"]]))).toEqual([["password", "[redacted]"]])
  })

  it.each(["http://127.0.0.1:8080/users/@me", "https://example.test/?to=me@example.test", "50% of C:\\new\\task-list"])(
    "is not seen in %j",
    (text) => {
      expect(toSafeText(text)).toBe(text)
    }
  )
})

it("UnsafeJournal.forHash keeps to the rules that stored hashes were made with", () => {
  const text = 'token=abcd db://u:p@ss@h "a\\nsk-made-up-0123456789" c\\/orrect c/orrect'
  expect(UnsafeJournal.forHash(text, ["c/orrect"])).toBe(
    'token=[redacted] db://[redacted]@ss@h "a\\nsk-made-up-0123456789" c\\/orrect [redacted]'
  )
})
