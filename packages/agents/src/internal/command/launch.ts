/** What a process is started with. */
import * as Redact from "@understudy/core/Redact"
import * as Arr from "effect/Array"
import * as Either from "effect/Either"
import * as Encoding from "effect/Encoding"
import * as Record from "effect/Record"
import * as Redacted from "effect/Redacted"
import { reveal, withLines } from "../secret.js"

export interface Launch {
  readonly argv: Arr.NonEmptyReadonlyArray<string>
  /** Standard input is closed after it. */
  readonly stdin: string
  readonly cwd: string | undefined
  readonly env: Readonly<Record<string, string | undefined>>
  /** Masked in standard error before it is cut. */
  readonly secrets: ReadonlyArray<Redact.Secret>
}

/** Variables for a child. `undefined` withholds one that it would inherit. */
export type Env = Readonly<Record<string, Redact.Secret | undefined>>

const inBothCases = (...names: ReadonlyArray<string>): ReadonlyArray<string> =>
  names.flatMap((name) => [name, name.toLowerCase()])

const proxies = inBothCases("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY")

/** All that a child inherits. */
const inherited = [
  ...["PATH", "HOME", "USER", "LOGNAME", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "TMPDIR"],
  ...["SystemRoot", "ComSpec", "PATHEXT", "APPDATA", "LOCALAPPDATA"],
  ...[...proxies, ...inBothCases("NO_PROXY"), "NODE_USE_ENV_PROXY"],
  ...["SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS", "NODE_USE_SYSTEM_CA", "REQUESTS_CA_BUNDLE", "PIP_CERT"],
  ...["CURL_CA_BUNDLE", "GIT_SSL_CAINFO", "GIT_SSL_CAPATH", "AWS_CA_BUNDLE", "CODEX_CA_CERTIFICATE"]
]

export const environment = (env: Env = {}): Launch["env"] => ({
  ...Record.fromIterableWith(inherited, (name) => [name, process.env[name]]),
  ...Record.map(env, (value) => value && reveal(value))
})

const decoded = (text: string): string =>
  Either.getOrElse(
    Either.try(() => decodeURIComponent(text)),
    () => text
  )

/**
 * Each proxy's password as it is written, decoded, and as a header carries it. A user without one is a token. `URL`
 * cannot find them, since programs also take a proxy that has no scheme or has an unescaped `#` in its password.
 */
export const proxyPasswords = (env: Launch["env"]): ReadonlyArray<string> =>
  Arr.dedupe(
    proxies.flatMap((name) => {
      const [, user = "", password = ""] = /^(?:\w+:\/\/)?([^:]*)(?::(.*))?@/.exec(env[name] ?? "") ?? []
      const secret = password || user
      return secret ? [secret, decoded(secret), Encoding.encodeBase64(decoded(`${user}:${password}`))] : []
    })
  )

/** The declared secrets and those in `env`. Output is masked a line at a time, so each line of one counts too. */
export const secretsOf = (options: {
  readonly env?: Env | undefined
  readonly secrets?: ReadonlyArray<Redact.Secret> | undefined
}): ReadonlyArray<Redact.Secret> =>
  withLines(
    Object.entries(options.env ?? {})
      .flatMap(([name, value]) => (value && (Redacted.isRedacted(value) || Redact.isSecretName(name)) ? [value] : []))
      .concat(options.secrets ?? [], proxyPasswords(environment(options.env)))
  )

/** It looks for one odd character, since matching a whole word of megabytes can overflow the stack. */
const quote = (word: string): string => (/^$|[^\w@%+=:,./-]/.test(word) ? `'${word.replaceAll("'", `'\\''`)}'` : word)

/** The command as a person would type it. It is only ever shown. Secrets go first, as quoting could disguise one. */
export const show = ({ argv, stdin }: Launch, secrets: ReadonlyArray<Redact.Secret>): string => {
  const word = (text: string): string => quote(Redact.known(text, secrets))
  return [...argv.map(word), ...(stdin === "" ? [] : ["<<<", word(stdin)])].join(" ")
}
