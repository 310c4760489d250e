/** `type: http`. */
import * as Http from "@understudy/agents/Http"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Redacted from "effect/Redacted"
import * as Schema from "effect/Schema"
import type { Env } from "../host.js"
import type { Of } from "../plan/agentSchema.js"
import * as Credentials from "../plan/credentials.js"
import { fill, fillData, INPUT, usesInput } from "../plan/template.js"
import { common, headersOf, type Maker } from "./site.js"

const urlOf = ({ url, query }: Of<"http">, env: Env): string => {
  const [address = ""] = url.split("#", 1)
  const parameters = Object.entries(Credentials.resolve(env, query)).map(([name, value]) => {
    const parts = typeof value === "string" ? value.split(INPUT) : [Redacted.value(value)]
    return `${encodeURIComponent(name)}=${parts.map(encodeURIComponent).join(INPUT)}`
  })
  return parameters.length === 0 ? url : `${address}${address.includes("?") ? "&" : "?"}${parameters.join("&")}`
}

const isForm = ({ headers = {} }: Of<"http">): boolean =>
  Object.entries(headers).some(
    ([name, value]) => /^content-type$/i.test(name) && typeof value === "string" && /x-www-form-urlencoded/i.test(value)
  )

/** A body that was written as JSON text or as a form is filled as one, so the input cannot add a field. */
const bodyOf = (agent: Of<"http">): ((input: string) => unknown) | undefined => {
  const carriesInput = ["POST", "PUT", "PATCH"].includes(agent.method ?? "") && !usesInput([agent.url, agent.query])
  const { body = carriesInput ? INPUT : undefined } = agent
  if (body === undefined) return undefined
  if (typeof body !== "string") return (input) => fillData(body, input)
  if (isForm(agent)) return (input) => fill(body, encodeURIComponent(input))
  const template = Schema.decodeOption(Schema.parseJson())(body).pipe(
    Option.filter((data) => Predicate.isObject(data)),
    Option.getOrElse(() => body)
  )
  return (input) => fillData(template, input)
}

export const make: Maker<Of<"http">> = (agent, site) => {
  const { method, as, writes, maxBytes, inspectSuccess } = agent
  return Effect.succeed(
    Http.make({
      ...common(agent, site),
      ...{ method, as, writes, maxBytes, inspectSuccess },
      url: urlOf(agent, site.env),
      headers: Credentials.resolve(site.env, headersOf(agent)),
      body: bodyOf(agent)
    })
  )
}
