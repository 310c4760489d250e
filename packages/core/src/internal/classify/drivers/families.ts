/** Chooses the tables in which to look up the error of a database driver, an ORM, Redis, gRPC or a browser. */
import type { Row } from "../errors.js"
import { at, textAt } from "../json.js"
import { browser, browserMessage } from "./browsers.js"
import { message, name } from "./clients.js"
import { clickHouse, code, mongo, redis, sqlite, sqlServer, sqlState } from "./databases.js"
import { GRPC, grpc } from "./grpc.js"

const numberAt = (error: unknown, key: string): string => {
  const value = at(error, key)
  return typeof value === "number" ? String(value) : ""
}

const isNamed = (error: unknown, pattern: RegExp): boolean =>
  pattern.test(textAt(error, "name")) || pattern.test(textAt(error, "constructor", "name"))

const grpcStatus = (error: unknown): string => {
  const text = textAt(error, "message")
  if (isNamed(error, /^Fire(?:base|store)Error$/)) return textAt(error, "code").replaceAll("-", "_")
  const isGrpc =
    /^\d{1,2} [A-Z_]+: /.test(text) ||
    textAt(error, "details") !== "" ||
    isNamed(error, /^(?:Connect|Rpc|Google)Error$/)
  const status = isGrpc ? (GRPC[Number(numberAt(error, "code") || parseInt(text))] ?? "") : ""
  // The limit on a message's size has the status of a rate limit.
  return status === "resource_exhausted" && text.includes("larger than max") ? "too_large" : status
}

/** Each table, and how to read its key from an error. A key is empty if the error is not of that family. */
const families: ReadonlyArray<readonly [ReadonlyArray<Row>, key: (error: unknown) => string]> = [
  // Prisma's codes look like SQLSTATEs, and it passes on the database's own for a raw query.
  [sqlState, (error) => (textAt(error, "code") === "P2010" ? textAt(error, "meta", "code") : "")],
  [code, (error) => textAt(error, "code") || textAt(error, "errorCode")],
  [sqlState, (error) => textAt(error, "sqlState") || textAt(error, "sqlstate") || textAt(error, "code")],
  [
    sqlite,
    (error) => (textAt(error, "code") === "SQLITE_ERROR" || at(error, "errcode") === 1 ? textAt(error, "message") : "")
  ],
  [sqlServer, (error) => (textAt(error, "code") === "EREQUEST" ? numberAt(error, "number") : "")],
  // A bulk write that failed may have written a part, which none of these failures would say.
  [mongo, (error) => (isNamed(error, /^Mongo(?!\w*Bulk)/) ? numberAt(error, "code") : "")],
  [
    redis,
    (error) =>
      isNamed(error, /^(?:ReplyError|ErrorReply|SimpleError|UpstashError)$/) ||
      /^[A-Z]{5}[A-Z]* /.test(textAt(error, "message"))
        ? textAt(error, "message")
        : ""
  ],
  [clickHouse, (error) => (/^\d{1,4}$/.test(textAt(error, "code")) ? textAt(error, "type") : "")],
  [grpc, grpcStatus],
  [browser, (error) => /(?:^|: )(net::ERR_\w+|(?:NS|SEC|SSL)_ERROR_\w+)/.exec(textAt(error, "message"))?.[1] ?? ""],
  [name, (error) => textAt(error, "name")],
  [name, (error) => textAt(error, "constructor", "name")],
  [message, (error) => textAt(error, "message")],
  [browserMessage, (error) => textAt(error, "message")]
]

/** The tables to look an error up in, in order, each with the error's key. */
export const tablesFor = (error: unknown): ReadonlyArray<readonly [ReadonlyArray<Row>, key: string]> =>
  families.map(([table, keyOf]) => [table, keyOf(error)] as const).filter(([, key]) => key !== "")
