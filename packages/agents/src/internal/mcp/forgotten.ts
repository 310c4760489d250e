/** Tells a server that has forgotten the session, as after a restart, from one that refuses a single request. */
import { ErrorCode, type JSONRPCErrorResponse } from "@modelcontextprotocol/sdk/types.js"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"

/** The protocol asks for 404, but the SDK's own transport and most servers that copy its examples answer 400. */
const STATUSES = [400, 404, 410]

const codeIn = Schema.decodeUnknownOption(
  Schema.parseJson(Schema.Struct({ error: Schema.Struct({ code: Schema.Number }) }))
)

const aboutTheRequest: ReadonlyArray<number> = [ErrorCode.InvalidParams, ErrorCode.MethodNotFound]

/** Asks whether the session would take any request at all. */
const refusesPing = async (url: string | URL, init: RequestInit): Promise<boolean> => {
  const response = await fetch(url, { ...init, body: JSON.stringify({ jsonrpc: "2.0", id: "alive", method: "ping" }) })
  await response.body?.cancel()
  return !response.ok
}

/** Whether a request after the handshake was refused because its session is gone. It has then not been run. */
export const isForgotten = async (
  { status, body }: { readonly status: number; readonly body: string },
  url: string | URL,
  init: RequestInit
): Promise<boolean> => {
  if (!STATUSES.includes(status)) return false
  const blamesRequest = Option.exists(codeIn(body), ({ error }) => aboutTheRequest.includes(error.code))
  if (!blamesRequest && (status !== 400 || /\b(?:session(?:.?id)?|not initiali[sz]ed)\b/i.test(body))) return true
  return new Headers(init.headers).has("mcp-session-id") && refusesPing(url, init).catch(() => true)
}

const SESSION_IS_GONE =
  /^(?:[\w ][\w ]*: )?(?:(?:server|session) not initiali[sz]ed|session (?:not found|(?:has )?(?:expired|been terminated)|terminated)|(?:invalid|unknown|no valid) session)\b/i

/** Whether an error inside a 2xx says the same. It may come from a server behind this one, after the tool has run. */
export const saysForgotten = ({ error }: JSONRPCErrorResponse): boolean =>
  !aboutTheRequest.includes(error.code) && SESSION_IS_GONE.test(error.message)
