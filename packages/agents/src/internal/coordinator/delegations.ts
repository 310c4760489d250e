/** The delegations of one conversation: what may be sent, the fan-outs that run it, and the report over them all. */
import type { Budget } from "@understudy/core/Budget"
import * as Fanout from "@understudy/core/Fanout"
import type { Outcome } from "@understudy/core/Outcome"
import * as Report from "@understudy/core/Report"
import { UnsafeJournal } from "@understudy/core/UnsafeJournal"
import * as Context from "effect/Context"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import type * as Schema from "effect/Schema"
import { Threads } from "../agent/thread.js"
import { History, type Memory } from "./history.js"
import * as Note from "./note.js"
import * as Reply from "./reply.js"
import type { SplitBudget } from "./reserve.js"
import { Round } from "./round.js"
import * as Specialists from "./specialists.js"
import type { Asked, Specialist } from "./specialists.js"

/** The report of every delegated task, keyed `task-1`, `task-2` and so on. */
export type Delegated = Report.Report<Readonly<Record<string, Outcome>>>

export interface Delegations {
  readonly description: string
  readonly parameters: Schema.Schema<{ readonly tasks: ReadonlyArray<Asked> }>
  /** Gives the tool result. If it is interrupted, the work done so far still reaches the report. */
  readonly delegate: (requests: ReadonlyArray<Asked>) => Effect.Effect<string>
  /** Waits for the delegations that are under way. */
  readonly settled: Effect.Effect<{
    readonly report: Delegated
    readonly note: string
    readonly memory: Memory
  }>
}

/** A journal knows a task by its key, and would replay one run's `task-1` as whatever a model asks for next time. */
export const withoutJournal = <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  // Nothing requires the journal, so taking it away leaves `R` whole.
  Effect.mapInputContext(
    effect,
    (context: Context.Context<R>) => Context.omit(UnsafeJournal)(context) as typeof context
  )

/** What the specialists and the policy require is erased here, and the callers' signatures put it back. */
export const openDelegations = Effect.fnUntraced(function* (
  where: string,
  options: Specialists.Options<Specialist<unknown>, unknown>,
  split?: Pick<SplitBudget, "lend">,
  earlier: ReadonlyArray<Memory> = []
) {
  const { specialists, concurrency, deadline, policy } = options
  const declared = Specialists.byName(where, specialists)
  const fanOut = ({ tasks, findThread }: Round, stopWhen?: Effect.Effect<void>) => {
    const run = (budget?: Budget) =>
      withoutJournal(Fanout.run(tasks, { concurrency, deadline, policy, stopWhen, budget })) as Effect.Effect<Delegated>
    return Effect.provideService(split ? split.lend(run) : run(), Threads, findThread)
  }
  const history = new History(declared, earlier)
  const rounds = new Set<Fiber.Fiber<unknown>>()
  // An empty fan-out also checks the limits, before any model is paid for.
  let report = yield* fanOut(new Round())

  const record = (round: Round, ran: Delegated): void => {
    report = Report.merge(report, ran)
    for (const outcome of Object.values(ran.outcomes)) history.record(round, outcome)
  }

  const resultOf = (key: string, ran: Delegated): object => {
    const outcome = ran.outcomes[key] ?? report.outcomes[key]
    return outcome ? Reply.entry(outcome) : { ...history.get(key)?.work?.result, note: Reply.RECALLED }
  }

  const delegate = (requests: ReadonlyArray<Asked>): Effect.Effect<string> =>
    Effect.uninterruptibleMask(
      Effect.fnUntraced(function* (restore) {
        const { round, keys, withheld } = history.admit(requests.map(Specialists.requestOf))
        const stop = yield* Deferred.make<void>()
        // An interrupted fan-out gives no report, so it runs apart and is asked to stop.
        const running = Effect.tap(Effect.interruptible(fanOut(round, Deferred.await(stop))), (ran) =>
          Effect.sync(() => record(round, ran))
        )
        const fiber = yield* Effect.forkDaemon(running)
        rounds.add(fiber)
        const ran = yield* restore(Effect.flatten(Fiber.await(fiber))).pipe(
          Effect.onInterrupt(() => Effect.zipRight(Deferred.succeed(stop, undefined), Fiber.await(fiber)))
        )
        rounds.delete(fiber)
        const results = Array.from(keys, (key) => resultOf(key, ran))
        return Reply.render(results, withheld, ran)
      })
    )

  const delegations: Delegations = {
    description: Specialists.description(specialists),
    parameters: Specialists.parameters([...declared.keys()]),
    delegate,
    settled: Effect.suspend(() => Fiber.awaitAll([...rounds])).pipe(
      Effect.map(() => ({ report, note: Note.render(report, history), memory: history.memory }))
    )
  }
  return delegations
})
