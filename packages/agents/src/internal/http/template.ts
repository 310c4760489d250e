/** A URL with `{input}` in it. The input stays text: it can choose neither the host nor another path. */
import * as Predicate from "effect/Predicate"

const SLOT = "{input}"

/** URLs resolve these segments however they are encoded, so they cannot be sent as text. */
const DOTS = /^(?:\.|%2e){1,2}$/i

const authority = (template: string, input: string): string | undefined => {
  const filled = template.replaceAll(SLOT, input)
  return URL.canParse(filled) ? new URL("/", filled).href : undefined
}

/** Throws unless the template is an HTTP URL whose input is in the path or the query. */
export const check = (template: string): void => {
  if (!/^https?:\/\//i.test(template)) throw new TypeError("url must start with http:// or https://")
  const [one, other] = [authority(template, "1"), authority(template, "2")]
  if (one === undefined) throw new TypeError("url is not a valid URL")
  if (one !== other) throw new TypeError(`url may have ${SLOT} only in its path or query, not in its host or port`)
}

/** The URL for an input. Throws if the input cannot be put into it as text. */
export const fill = (template: string, input: unknown): string => {
  if (!template.includes(SLOT)) return template
  if (!Predicate.isString(input) && !Predicate.isNumber(input) && !Predicate.isBoolean(input)) {
    throw new TypeError(`${SLOT} takes text or a number. For other inputs, make url a function`)
  }
  const encoded = encodeURIComponent(input)
  const put = (part: string): string => part.replaceAll(SLOT, encoded)
  const [path = ""] = template.split(/[?#]/, 1)
  if (path.split(/[/\\]/).some((segment) => segment.includes(SLOT) && DOTS.test(put(segment)))) {
    throw new TypeError(`the input "${encoded}" would change the path of the URL`)
  }
  return put(template)
}
