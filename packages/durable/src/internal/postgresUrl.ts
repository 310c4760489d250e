/** Reads a `postgres://` URL, in any of the forms that name a host or a socket's folder. */
import * as Redact from "@understudy/core/Redact"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Redacted from "effect/Redacted"
import type { DurableError } from "../DurableError.js"
import { fail, type StoreLabel } from "./store.js"

interface Address extends StoreLabel {
  /** In a form that the driver reads. */
  readonly url: Redacted.Redacted
}

/** PostgreSQL allows a user and a port without a host, as in `postgres://me@:5433/db?host=/tmp`, and `URL` does not. */
const NO_HOST = /^([a-z]+:\/\/(?:[^/?#]*@)?)(?=(?::\d+)?(?:[/?]|$))/i

const STAND_IN = "no-host.invalid"

const decoded = (text: string): string => Option.getOrElse(Option.liftThrowable(decodeURIComponent)(text), () => text)

/** An unescaped "/", "?" or "#" in a password leaves part of it where the host and the database should be. */
const hasSplitPassword = ({ pathname, hash, search, searchParams }: URL): boolean =>
  [pathname, hash, ...searchParams.keys()].some((part) => part.includes("@")) ||
  (pathname === "" && search.includes("@") && !searchParams.has("host"))

/** The same URL without the stand-in, whose user, password and port become parameters. */
const withoutHost = (url: URL): string => {
  const parameters = new URLSearchParams(url.search)
  for (const [name, value] of Object.entries({ user: url.username, password: url.password, port: url.port })) {
    if (value !== "" && !parameters.has(name)) parameters.set(name, decoded(value))
  }
  return `${url.protocol}//${url.pathname || "/"}?${parameters.toString()}`
}

export const addressOf = (location: string): Effect.Effect<Address, DurableError> => {
  const url = URL.parse(location.replace(NO_HOST, `$1${STAND_IN}`))
  if (!url || hasSplitPassword(url)) {
    return Effect.fail(fail("invalid", "The store's URL cannot be read. Percent-encode any symbol in its password"))
  }
  const hasHost = url.hostname !== STAND_IN
  // The driver ignores `dbname`, and would open another database.
  const database = url.searchParams.get("dbname")
  if (database) url.pathname = `/${database}`
  const host = url.searchParams.get("host") ?? (hasHost ? decoded(url.host) : "the default host")
  const name = `The store at ${host}${url.pathname}`
  if (/password\s*=/i.test(decoded(name))) {
    return Effect.fail(
      fail("invalid", 'The store\'s URL cannot be read. Put "?" before its parameters and "&" between them')
    )
  }
  const passwords = [url.password, decoded(url.password), url.searchParams.get("password") ?? ""]
  return Effect.succeed({
    name,
    secrets: [...Redact.find(location), ...passwords],
    url: Redacted.make(hasHost ? url.href : withoutHost(url))
  })
}
