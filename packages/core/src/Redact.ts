/** Keeps credentials out of text. The runtime applies it to failures, queries, prompts and reports. */
import * as Redacted from "effect/Redacted"

/** A value that must never be shown. */
export type Secret = string | Redacted.Redacted<string>

const MASK = "[redacted]"

/** A shorter value would match ordinary words. */
const MIN_LENGTH = 4

/** Page cursors are often called tokens, and are part of the query. */
const NAME = String.raw`(?:(?:api|access|secret|private|subscription|functions|auth)[ _-]?key|(?<!(?:page|next|continuation|sync)[_-]?)token|secret|passw(?:or)?d|credentials?|signature|authorization|cookie)`
const VALUE = String.raw`[^\s"'\x60\\&,;<>()[\]{}]`
/** In prose, a credential is told from a word by its length and a digit or separator. */
const KEYLIKE = String.raw`(?=[\w.~+/=*-]{0,200}[\d_-])[\w.~+/=*-]{7,}[\w=]`

/** Each pattern captures the credential last, and what precedes it first. All run in linear time. */
const patterns: ReadonlyArray<RegExp> = [
  String.raw`(://)([^\s/?#@"'\[]{1,512})(?=@)`,
  String.raw`(\b(?:bearer|basic|authorization: ?token) )(${KEYLIKE})`,
  String.raw`(\bauthorization: ?(?:bearer|basic) )(${VALUE}+)`,
  String.raw`(\bcookie: ?)([^\s=]{1,100}=[^\r\n"']+)`,
  String.raw`(${NAME}\\{0,4}["'] ?: ?\\{0,4}["']|${NAME}(?:: ?| ?= ?)["'])([^"'\\[]+)`,
  String.raw`(${NAME}=|--[\w-]{0,30}${NAME}(?: |","))(${VALUE}+)`,
  String.raw`([?&](?:key|sig|auth|appid)=)(${VALUE}{8,})`,
  String.raw`((?:${NAME}|\bkey)(?: provided| is)?(?:: ?| = | )["'\x60]?)(?=[\w.~+/=*-]{0,200}[\d-])((?=[\w.~+/=*-]{12})${KEYLIKE})`,
  String.raw`((?<![\w-]))((?:c?sk-|nvapi-|glpat-|r8_|gsk_|xai-|hf_|gh[pousr]_|github_pat_|xox[abprs]-|[sr]k_(?:live|test)_|tvly-|pplx-)[\w-]{8,}|AIza[\w-]{20,}|A[KS]IA(?=[A-Z]{0,15}\d)[A-Z0-9]{16}|ya29\.[\w-]{20,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`
].map((source) => new RegExp(source, "gi"))

/** Most text holds no credential, and one cheap test spares it the patterns. */
const suspect =
  /key|token|secret|passw|credential|sig|auth|cookie|appid|bearer|basic|@|[kiyt]-|[kfpousrtbe8]_|xox|pplx|AIza|A[KS]IA|ya29|eyJ/i

const secretName = new RegExp(`${NAME}$`, "i")

/** Whether a header, field or variable of this name holds a credential. */
export const isSecretName = (name: string): boolean => secretName.test(name)

/** The credentials that a text shows, so that an echo of them elsewhere can be masked too. */
export const find = (text: string): ReadonlyArray<string> =>
  suspect.test(text)
    ? patterns
        .flatMap((pattern) => Array.from(text.matchAll(pattern), (match) => match[2] ?? ""))
        .flatMap((found) => [found, found.slice(found.search(/[: ][^: ]*$/) + 1)])
    : []

/** Masks the given secrets and nothing else, so it is safe for data. */
export const known = (text: string, secrets: ReadonlyArray<Secret>): string =>
  secrets.reduce<string>((masked, secret) => {
    const value = typeof secret === "string" ? secret : Redacted.value(secret)
    if (value.length < MIN_LENGTH) return masked
    const spellings = [value, JSON.stringify(value).slice(1, -1), new URLSearchParams({ v: value }).toString().slice(2)]
    return spellings.reduce((rest, spelling) => rest.replaceAll(spelling, MASK), masked)
  }, text)

/** Masks the given secrets, and whatever looks like a credential in a URL, a header, JSON or a message. */
export const text = (text: string, secrets: ReadonlyArray<Secret> = []): string => {
  const masked = known(text, secrets)
  return suspect.test(masked) ? patterns.reduce((rest, pattern) => rest.replace(pattern, `$1${MASK}`), masked) : masked
}
