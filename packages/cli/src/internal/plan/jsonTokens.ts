/** Rewrites JSON text token by token, however long its strings are. */

/**
 * Replaces each match of `tokens`, a global pattern in which `"[^"]*"` stands for a string. Escaped quotes are hidden
 * from it, since a pattern that steps over escapes itself overflows the stack on a few million of them.
 */
export const replaceTokens = (json: string, tokens: RegExp, replace: (token: string) => string): string => {
  let replaced = ""
  let end = 0
  for (const { 0: token, index } of json.replace(/\\["\\]/g, "__").matchAll(tokens)) {
    replaced += json.slice(end, index) + replace(json.slice(index, index + token.length))
    end = index + token.length
  }
  return replaced + json.slice(end)
}
