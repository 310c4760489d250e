/** Keeps credentials out of text. The runtime applies it to failures, queries, prompts and reports. */
import type * as Redacted from "effect/Redacted"
import { layersOf } from "./internal/text/mask/escapes.js"
import * as Forms from "./internal/text/mask/forms.js"
import { fullMasker, knownMasker } from "./internal/text/mask/masker.js"

/** A value that must never be shown. */
export type Secret = string | Redacted.Redacted<string>

/**
 * Tells whether a header, field or variable of this name holds a credential.
 *
 * @example
 * ```ts
 * import { Redact } from "@understudy/core"
 *
 * const hidden = ["authorization", "accept"].filter(Redact.isSecretName) // ["authorization"]
 * ```
 *
 * @experimental
 */
export const isSecretName = (name: string): boolean => Forms.isSecretName(name)

/**
 * Gives the credentials that a text shows, so that an echo of them elsewhere can be masked too.
 *
 * @example
 * ```ts
 * import { Redact } from "@understudy/core"
 *
 * const secrets = Redact.find("https://example.com/?api_key=made-up-1234")
 * const message = Redact.known("Unknown key made-up-1234", secrets) // "Unknown key [redacted]"
 * ```
 *
 * @experimental
 */
export const find = (text: string): ReadonlyArray<string> => {
  if (!Forms.mayHoldForm(text)) return []
  const found = new Set<string>()
  try {
    for (const layer of layersOf(text)) {
      Forms.searchPlain(layer, (start, end) => {
        const whole = layer.slice(start, end)
        // A password is echoed without its user, and a token without its scheme.
        found.add(whole).add(whole.slice(Math.max(whole.lastIndexOf(":"), whole.lastIndexOf(" ")) + 1))
      })
    }
  } catch {
    // There are more of them than a set can hold.
  }
  return [...found]
}

/**
 * Masks the given secrets, in any JSON, percent or HTML escaping, and nothing else. So it is safe for data. To mask
 * many texts with a long list, freeze the list: it is then prepared only once.
 *
 * @example
 * ```ts
 * import { Redact } from "@understudy/core"
 * import { Redacted } from "effect"
 *
 * const shown = Redact.known("The code is made-up-1234", [Redacted.make("made-up-1234")]) // "The code is [redacted]"
 * ```
 */
export const known = (text: string, secrets: ReadonlyArray<Secret>): string =>
  secrets.length === 0 ? text : knownMasker(secrets)(text)

/**
 * Masks the given secrets, and whatever looks like a credential in a URL, a header, JSON or a message.
 *
 * @example
 * ```ts
 * import { Redact } from "@understudy/core"
 *
 * const shown = Redact.text("GET /prices?api_key=made-up-1234") // "GET /prices?api_key=[redacted]"
 * ```
 */
export const text = (text: string, secrets: ReadonlyArray<Secret> = []): string =>
  secrets.length === 0 && !Forms.mayHoldForm(text) ? text : fullMasker(secrets)(text)
