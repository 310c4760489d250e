/** What is stored beside a run, so that a worker or a later command can make its tasks again. */
import * as Redact from "@understudy/core/Redact"
import { forHash } from "@understudy/core/UnsafeJournal"
import type { DurableError } from "@understudy/durable/DurableError"
import * as Runs from "@understudy/durable/Runs"
import type { Store } from "@understudy/durable/Store"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { createHash, createHmac, randomUUID } from "node:crypto"
import { type Exit, refuse } from "../exit.js"
import { Host } from "../host.js"
import { secretsOf } from "../plan/credentials.js"
import { eachTasksOf, hasEach, upstreamsOf } from "../plan/each.js"
import { fromText, load } from "../plan/load.js"
import { namesIn } from "../plan/placeholders.js"
import type { Plan } from "../plan/plan.js"
import { quote } from "../text.js"

const Digests = Schema.Array(Schema.Tuple(Schema.String, Schema.String))

/** A stored format: fields may be added, but never changed or taken away. */
const Payload = Schema.Struct({
  /** The plan's whole path, and the folder that the command was started in. */
  file: Schema.String,
  cwd: Schema.String,
  /** Left out if it seems to hold a credential. The file is then read again. */
  text: Schema.optional(Schema.String),
  /** A digest for each input that is made from results or files, which the store cannot see and so cannot compare. */
  templates: Digests,
  /** The same, with only the plan's own credentials left out. The first release had only `templates`. */
  exact: Schema.optional(Schema.Struct({ salt: Schema.String, templates: Digests })),
  /** Its variables, as `NAME=VALUE`. One that seems to hold a credential has only its name. */
  vars: Schema.optional(Schema.Array(Schema.String)),
  /** Given if it runs as a stream: the names of its `each` tasks. */
  each: Schema.optional(Schema.Array(Schema.String)),
  /** Given while it has only been run with `--only`: the tasks that were chosen. */
  only: Schema.optional(Schema.Array(Schema.String))
})

export type Payload = typeof Payload.Type

const decode = Schema.decodeUnknownOption(Payload)

type Digests = typeof Digests.Type

const looseDigest = (text: string): string => createHash("sha256").update(forHash(text)).digest("hex")

const templatesOf = (plan: Plan, digest: (text: string) => string): Digests =>
  [...plan.tasks].flatMap(([key, task]) => {
    const { input = "", attach = [] } = task
    if (upstreamsOf(plan, task).length + attach.length === 0) return []
    const texts = [input, ...attach]
    const values = texts.flatMap((text) => namesIn(text)).flatMap((name) => plan.vars.get(name) ?? [])
    return [[key, digest([...texts, ...values].join("\0"))]]
  })

/** The digests of tasks that `--only` left out are kept. */
const joined = (stored: Digests | undefined, given: Digests): Digests => [...new Map([...(stored ?? []), ...given])]

const firstChanged = (stored: Digests, given: Digests): string | undefined => {
  const digests = new Map(given)
  return stored.find(([key, was]) => (digests.get(key) ?? was) !== was)?.[0]
}

/** The payload for a plan. It refuses an ID whose run made its inputs in another way. */
export const payloadFor = (plan: Plan, id: string): Effect.Effect<Payload, DurableError | Exit, Host | Store> =>
  Effect.gen(function* () {
    const { env } = yield* Host
    const stored = yield* Runs.get(id).pipe(
      Effect.map(({ payload }) => Option.getOrUndefined(decode(payload))),
      Effect.catchIf(
        ({ reason }) => reason === "not_found",
        () => Effect.succeed(undefined)
      )
    )
    const secrets = [...plan.agents.values()].flatMap((agent) => secretsOf(agent, env))
    const salt = stored?.exact?.salt ?? randomUUID()
    const exactDigest = (text: string): string =>
      createHmac("sha256", salt).update(Redact.known(text, secrets)).digest("hex")
    const [templates, exact] = [templatesOf(plan, looseDigest), templatesOf(plan, exactDigest)]
    const changed = stored?.exact
      ? firstChanged(stored.exact.templates, exact)
      : firstChanged(stored?.templates ?? [], templates)
    if (changed !== undefined) {
      const how = `its task ${quote(changed)} has a different input`
      return yield* refuse(
        `The run ${quote(id)} was started with other tasks: ${how}. Give it the same tasks, or use another ID.`
      )
    }
    const text = Redact.text(plan.text, secrets) === plan.text ? plan.text : undefined
    const vars = Array.from(plan.vars, ([name, value]) => {
      const flag = `${name}=${value}`
      return Redact.text(flag, secrets) === flag ? flag : name
    })
    const isWhole = plan.leftOut.size === 0 || (stored !== undefined && stored.only === undefined)
    return {
      file: plan.path,
      cwd: plan.cwd,
      text,
      templates: joined(stored?.templates, templates),
      exact: { salt, templates: joined(stored?.exact?.templates, exact) },
      vars: vars.length > 0 ? vars : undefined,
      each: hasEach(plan) ? Arr.union(stored?.each ?? [], eachTasksOf(plan)) : stored?.each,
      only: isWhole
        ? undefined
        : [...plan.tasks.keys(), ...(stored?.only ?? []).filter((name) => plan.leftOut.has(name))]
    }
  })

/** The names of a stored run's `each` tasks, if it runs as a stream. */
export const eachTasksIn = (payload: unknown): ReadonlyArray<string> | undefined =>
  Option.getOrUndefined(decode(payload))?.each

/** The plan that a run was started with, as of the folder that it was started in. `flags` replace its variables. */
export const planIn = (
  id: string,
  payload: unknown,
  flags: ReadonlyArray<string> = []
): Effect.Effect<Plan, Exit, Host> =>
  Effect.gen(function* () {
    const stored = yield* Effect.mapError(decode(payload), () =>
      refuse(`The run ${quote(id)} was not started from a plan. Go on with it from the program that started it.`)
    )
    const { file, cwd, text } = stored
    const [withheld, kept] = Arr.partition(stored.vars ?? [], (flag) => flag.includes("="))
    const lacking = withheld.find((name) => !flags.some((flag) => flag.startsWith(`${name}=`)))
    if (lacking !== undefined) {
      return yield* refuse(
        `The variable ${quote(lacking)} seemed to hold a credential, and was not stored. Give it with --var.`
      )
    }
    const given = { vars: [...kept, ...flags], only: stored.only }
    return { ...(yield* text === undefined ? load(file, given) : fromText(file, text, given)), cwd }
  })
