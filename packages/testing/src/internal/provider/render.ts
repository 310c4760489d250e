/** Turns a step into the bytes of a response. */
import { event, type Protocol } from "./protocol.js"
import { type Breakage, type ErrorKind, type Headers, type Request, type Step, toTurn, type Turn } from "./step.js"

export interface Response {
  readonly status: number
  readonly headers: Headers
  readonly chunks: ReadonlyArray<string>
  /** What becomes of the connection after the last chunk. */
  readonly close: "end" | "hold" | "destroy"
}

const JSON_TYPE = { "content-type": "application/json" }

const closes: Record<Breakage, Response["close"]> = {
  stall: "hold",
  cut: "destroy",
  errorEvent: "end",
  endEarly: "end"
}

export const plain = (status: number, body: unknown, headers: Headers = {}): Response =>
  typeof body === "string"
    ? { status, headers: { "content-type": "text/plain", ...headers }, chunks: [body], close: "end" }
    : { status, headers: { ...JSON_TYPE, ...headers }, chunks: [JSON.stringify(body)], close: "end" }

export const error = (protocol: Protocol, kind: ErrorKind, message?: string, headers?: Headers): Response => {
  const { body, status } = protocol.error(kind, message)
  return plain(status, body, headers)
}

const streamed = (protocol: Protocol, request: Request, turn: Turn, breakage?: Breakage): ReadonlyArray<string> => {
  const { content, ending } = protocol.events(turn, request)
  if (breakage === "errorEvent") return [...content, event(protocol.errorEvent, protocol.error("overloaded").body)]
  return breakage === undefined ? [...content, ...ending] : content
}

const whole = (protocol: Protocol, request: Request, turn: Turn, breakage?: Breakage): string => {
  if (breakage === "errorEvent") return JSON.stringify(protocol.error("overloaded").body)
  const text = JSON.stringify(protocol.whole(turn, request))
  return breakage === undefined ? text : text.slice(0, text.length / 2)
}

/** The response to a request, or none for a hang. */
export const render = (protocol: Protocol, request: Request, step: Step): Response | undefined => {
  if (typeof step === "string") return render(protocol, request, { _tag: "Reply", reply: { text: step } })
  switch (step._tag) {
    case "Hang":
      return undefined
    case "Status":
      return plain(step.status, step.body, step.headers)
    case "Error":
      return error(protocol, step.kind, step.message, step.headers)
    case "Reply": {
      const turn = toTurn(step.reply, request)
      return {
        status: 200,
        headers: request.stream ? { "content-type": "text/event-stream" } : JSON_TYPE,
        chunks: request.stream
          ? streamed(protocol, request, turn, step.breakage)
          : [whole(protocol, request, turn, step.breakage)],
        close: step.breakage === undefined ? "end" : closes[step.breakage]
      }
    }
  }
}
