/** Turns what one attempt says and does into events, with its secrets masked. */
import { constVoid } from "effect/Function"
import * as Redact from "../../Redact.js"
import type { RunningAttempt } from "../attempt/running.js"
import type { Secrets } from "../text/mask/known.js"
import { type Split, splitFor } from "../text/mask/pieces.js"
import { toSafeText } from "../text/text.js"
import type { LiveEvent } from "./events.js"

/**
 * Plain functions, so that another library's callbacks can call them. They record nothing in the ledger.
 *
 * @experimental
 */
export interface Writer {
  /** Adds a piece to the turn's text. An end that may be the start of a secret waits for the next piece. */
  readonly text: (piece: string) => void
  /** Says that the turn's text is whole. The next piece starts another turn. */
  readonly endTurn: () => void
  /** Takes the latest turn's text back, unless a tool's result has followed it. */
  readonly discard: (reason: string) => void
  readonly toolCall: (call: { readonly id: string; readonly name: string; readonly arguments: unknown }) => void
  /** Ends the call with this `id`, and the turn that made it. */
  readonly toolResult: (result: { readonly id: string; readonly result: unknown; readonly isError?: boolean }) => void
}

export const unheard: Writer = {
  text: constVoid,
  endTurn: constVoid,
  discard: constVoid,
  toolCall: constVoid,
  toolResult: constVoid
}

/** Where a writer's events go. */
export interface Outlet {
  readonly emit: (event: LiveEvent) => void
  readonly nextTurn: () => number
}

export class AttemptWriter implements Writer {
  readonly attempt: RunningAttempt
  readonly #outlet: Outlet
  readonly #task: { readonly key: string; readonly subagent: string }
  /** The name of each call that has no result yet, by its ID. */
  readonly #calls = new Map<string, string>()
  #masking: { readonly secrets: Secrets; readonly split: Split } | undefined
  #held = ""
  /** The turn that has been shown and can still be discarded. */
  #turn: number | undefined
  #isWhole = false

  constructor(attempt: RunningAttempt, outlet: Outlet) {
    this.attempt = attempt
    this.#outlet = outlet
    this.#task = { key: attempt.spec.key, subagent: attempt.spec.agent.name }
  }

  readonly text: Writer["text"] = (piece) => {
    if (piece === "" || this.attempt.supervisor.hasEnded) return
    if (this.#isWhole) [this.#turn, this.#isWhole] = [undefined, false]
    const { secrets } = this.attempt
    if (this.#masking?.secrets !== secrets) this.#masking = { secrets, split: splitFor(secrets) }
    const { shown, held } = this.#masking.split(this.#held + piece)
    this.#held = held
    this.#show(shown)
  }

  readonly endTurn: Writer["endTurn"] = () => {
    if (this.#held !== "") this.#show(Redact.known(this.#held, this.attempt.secrets))
    this.#held = ""
    this.#isWhole = true
  }

  readonly discard: Writer["discard"] = (reason) => {
    const turn = this.#turn
    this.#turn = undefined
    this.#held = ""
    if (turn !== undefined) this.#outlet.emit({ _tag: "Discarded", ...this.#task, turn, reason: this.#safe(reason) })
  }

  readonly toolCall: Writer["toolCall"] = (call) => {
    if (this.attempt.supervisor.hasEnded) return
    const [id, name] = [this.#safe(call.id), this.#safe(call.name)]
    this.#calls.set(call.id, name)
    this.#outlet.emit({ _tag: "ToolCall", ...this.#task, id, name, arguments: this.#safe(call.arguments) })
  }

  readonly toolResult: Writer["toolResult"] = ({ id, result, isError = false }) => {
    const name = this.#calls.get(id)
    if (name === undefined) return
    this.#calls.delete(id)
    this.endTurn()
    this.#turn = undefined
    this.#outlet.emit({
      _tag: "ToolResult",
      ...this.#task,
      id: this.#safe(id),
      name,
      text: this.#safe(result),
      isError
    })
  }

  /** Leaves no turn and no call open. With a `problem`, the attempt's last words do not stand. */
  close(problem: string | undefined): void {
    if (problem === undefined) this.endTurn()
    else this.discard(problem)
    for (const id of this.#calls.keys()) this.toolResult({ id, result: "The call had not finished", isError: true })
  }

  #show(text: string): void {
    if (text === "") return
    this.#outlet.emit({ _tag: "Text", ...this.#task, turn: (this.#turn ??= this.#outlet.nextTurn()), text })
  }

  #safe(value: unknown): string {
    return toSafeText(value, this.attempt.secrets)
  }
}
