/** Keeps credentials out of text. The runtime applies it to failures, queries, prompts and reports. */
import * as Redacted from "effect/Redacted"
import { escape } from "effect/RegExp"

/** A value that must never be shown. */
export type Secret = string | Redacted.Redacted<string>

const MASK = "[redacted]"

/** A shorter value would match ordinary words. */
const MIN_LENGTH = 4

/** Page cursors are often called tokens, and are part of the query. */
const NAME = String.raw`(?:(?:api|access|secret|private|subscription|functions|auth)[ _-]?key|(?<!(?:page|next|continuation|sync)[_-]?)token|secret|passw(?:or)?d|credentials?|authorization|cookie)`
const VALUE = String.raw`[^\s"'\x60\\&,;<>()[\]{}]`

/** In prose, a credential is told from a word by its length and by holding one of these characters. */
const keylike = (marks: string, length: number): string =>
  String.raw`(?=[\w.~+/=*-]{0,200}[${marks}])[\w.~+/=*-]{${length - 1},}[\w=]`

/** Each pattern captures the credential last, and what precedes it first. All run in linear time. */
const patterns: ReadonlyArray<RegExp> = [
  String.raw`(://)([^\s/?#@"'\[]{1,512})(?=@)`,
  String.raw`(\b(?:bearer|authorization: ?token) )(${keylike("0-9_-", 8)})`,
  String.raw`(\bauthorization: ?(?:bearer|basic) )(${VALUE}+)`,
  String.raw`(\bcookie: ?)([^\s=]{1,100}=[^\r\n"']+)`,
  String.raw`(${NAME}\\{0,4}["'] ?: ?\\{0,4}["']|${NAME}(?:: ?| ?= ?)["']|\["(?:x-[\w-]{0,30}(?:key|token)|api-key|authorization)", ?")([^"'\\[]+)`,
  String.raw`((?:${NAME}|[;?&]pwd)=|--[\w-]{0,30}${NAME}(?: |","))(${VALUE}+)`,
  String.raw`([?&](?:key|sig|[\w-]{0,30}signature|auth|appid)=)(${VALUE}{8,})`,
  String.raw`(${NAME}(?: provided| is)?(?:: ?| = )["'\x60]?)(${keylike("0-9-", 12)})`,
  String.raw`((?:${NAME}|\bkey|\bbasic)(?: provided| is)?(?:"?: ?| = | )["'\x60]?)(${keylike("0-9=", 16)})`,
  String.raw`((?<![\w-]))((?:c?sk-|nvapi-|glpat-|gsk_|xai-|gh[pousr]_|github_pat_|xox[abprs]-|[sr]k_(?:live|test)_|tvly-|pplx-)[\w-]{8,}|(?:hf|r8)_[a-z0-9]{20,}|AIza[\w-]{20,}|A[KS]IA(?=[A-Z]{0,15}\d)[A-Z0-9]{16}|ya29\.[\w-]{20,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`
].map((source) => new RegExp(source, "gi"))

/** Most text holds no credential, and one cheap test spares it the patterns. */
const suspect =
  /key|token|secret|passw|pwd|credential|sig|auth|cookie|appid|bearer|basic|@|[kiyt]-|[kfpousrtbe8]_|xox|pplx|AIza|A[KS]IA|ya29|eyJ/i

const secretName = new RegExp(`${NAME}$`, "i")

/**
 * Whether a header, field or variable of this name holds a credential.
 *
 * @experimental
 */
export const isSecretName = (name: string): boolean => secretName.test(name)

/**
 * The credentials that a text shows, so that an echo of them elsewhere can be masked too.
 *
 * @experimental
 */
export const find = (text: string): ReadonlyArray<string> =>
  suspect.test(text)
    ? patterns
        .flatMap((pattern) => Array.from(text.matchAll(pattern), (match) => match[2] ?? ""))
        .flatMap((found) => [found, found.slice(found.search(/[: ][^: ]*$/) + 1)])
    : []

const spellingsOf = (secret: Secret): ReadonlyArray<string> => {
  const value = typeof secret === "string" ? secret : Redacted.value(secret)
  if (value.length < MIN_LENGTH) return []
  const inQuery = new URLSearchParams({ v: value }).toString().slice(2)
  return [value, JSON.stringify(value).slice(1, -1), inQuery, inQuery.replaceAll("+", "%20")]
}

/** Masks the given secrets and nothing else, so it is safe for data. */
export const known = (text: string, secrets: ReadonlyArray<Secret>): string => {
  if (secrets.length === 0) return text
  const shown = [...new Set(secrets.flatMap(spellingsOf))].filter((spelling) => text.includes(spelling))
  if (shown.length === 0) return text
  // One pass, longest first and with the mask among them, so that nothing is masked twice or in part.
  const alternatives = [MASK, ...shown].sort((a, b) => b.length - a.length)
  return text.replace(new RegExp(alternatives.map(escape).join("|"), "g"), MASK)
}

/** Masks the given secrets, and whatever looks like a credential in a URL, a header, JSON or a message. */
export const text = (text: string, secrets: ReadonlyArray<Secret> = []): string => {
  const masked = known(text, secrets)
  return suspect.test(masked) ? patterns.reduce((rest, pattern) => rest.replace(pattern, `$1${MASK}`), masked) : masked
}
