/**
 * Masking for text that is hashed and stored. A later release compares its own hash with the stored one, so what this
 * gives for a text must never change, even where it misses a credential.
 */
import { escape } from "effect/RegExp"
import { stablePatterns, suspect } from "./forms.js"
import { reveal, type Secrets } from "./known.js"
import { knownMasker } from "./masker.js"
import { MASK } from "./spans.js"

const spellingsOf = (value: string): ReadonlyArray<string> => {
  if (value.length < 4) return []
  const inQuery = new URLSearchParams({ v: value }).toString().slice(2)
  return [value, JSON.stringify(value).slice(1, -1), inQuery, inQuery.replaceAll("+", "%20")]
}

const withoutKnown = (text: string, secrets: Secrets): string => {
  const shown = [...new Set(secrets.map(reveal).flatMap(spellingsOf))].filter((spelling) => text.includes(spelling))
  if (shown.length === 0) return text
  const alternatives = [MASK, ...shown].sort((a, b) => b.length - a.length)
  return text.replace(new RegExp(alternatives.map(escape).join("|"), "g"), MASK)
}

/**
 * Masks a text whose hash a journal is to store, by rules that are the same in every release. It misses credentials
 * that `Redact.text` finds, so do not show what it gives. It also masks what only looks like one, so equal hashes do
 * not show that two texts were equal.
 *
 * @example
 * ```ts
 * import { UnsafeJournal } from "@understudy/core"
 *
 * declare const sha256: (text: string) => string
 *
 * const digest = sha256(UnsafeJournal.forHash("GET /prices?api_key=made-up-1234"))
 * ```
 *
 * @experimental
 */
export const forHash = (text: string, secrets: Secrets = []): string => {
  try {
    const masked = withoutKnown(text, secrets)
    if (!suspect.test(masked)) return masked
    return stablePatterns.reduce((rest, pattern) => rest.replace(pattern, `$1${MASK}`), masked)
  } catch {
    // A secret is too long for a regular expression, or the result for a string.
    return secrets.length === 0 ? text : knownMasker(secrets)(text)
  }
}
