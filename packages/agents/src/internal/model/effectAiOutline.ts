/** Collects signed reasoning from the parts of an `@effect/ai` response. `Prompt.fromResponseParts` drops signatures. */
import * as Predicate from "effect/Predicate"
import type { Call } from "./draft.js"
import type { Part } from "./effectAi.js"
import type { Entry } from "./state.js"

interface Block {
  readonly kind: Entry["kind"]
  readonly id: string
  text: string
  /** A response's metadata, by provider, has the shape of a prompt's options. */
  readonly options: Record<string, object>
}

const kindOf = ({ type }: Part): Entry["kind"] | undefined =>
  type.startsWith("reasoning")
    ? "reasoning"
    : type.startsWith("text")
      ? "text"
      : /^tool-(call|params)/.test(type)
        ? "call"
        : undefined

/**
 * Without one of these, metadata is only IDs, which fail a request if the provider has not stored the reply. Through an
 * OpenAI-compatible provider, Gemini's signature is in `extraContent`.
 */
const isSigned = ({ options }: Block): boolean =>
  Object.values(options)
    // On Effect 4, the Anthropic provider keeps its fields under `info`.
    .flatMap((fields) =>
      Object.entries({ ...fields, ...("info" in fields && Predicate.isRecord(fields.info) && fields.info) })
    )
    .some(([name, value]) => /signature|encrypted|redacted|reasoning|extraContent/i.test(name) && Boolean(value))

export class Outline {
  readonly #blocks = new Map<string, Block>()

  add(part: Part): void {
    const kind = kindOf(part)
    if (kind === undefined) return
    // The parts of a reply that was not streamed are whole, and only calls have an ID.
    const id = "id" in part ? String(part.id) : `#${this.#blocks.size}`
    const block = this.#blocks.get(`${kind} ${id}`) ?? { kind, id, text: "", options: {} }
    this.#blocks.set(`${kind} ${id}`, block)
    block.text += "delta" in part ? part.delta : "text" in part ? part.text : ""
    for (const [provider, metadata] of Object.entries(part.metadata)) {
      const given = Object.entries(metadata ?? {}).filter(([, value]) => Predicate.isNotNullable(value))
      block.options[provider] = { ...block.options[provider], ...Object.fromEntries(given) }
    }
  }

  /** The outline of a turn that makes these calls. */
  entries(calls: ReadonlyArray<Call>): ReadonlyArray<Entry> {
    const blocks = [...this.#blocks.values()].filter(
      ({ kind, id }) => kind !== "call" || calls.some(({ slot }) => slot === id)
    )
    if (!blocks.some(isSigned)) return []
    return blocks.map(({ kind, text, options }) =>
      kind === "text"
        ? { kind, fields: { options }, length: text.length }
        : { kind, fields: kind === "call" ? { options } : { text, options } }
    )
  }
}
