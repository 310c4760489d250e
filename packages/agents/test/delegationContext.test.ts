import { expect, it } from "@effect/vitest"
import { Delegation } from "@understudy/agents"
import { Fanout, Ledger, Subagent, Task } from "@understudy/core"
import { Clock, Context, Effect, Logger } from "effect"
import { orders, resultsIn, source } from "./support/specialists.js"

const tea = orders({ a: "tea" })

class Shop extends Context.Tag("Shop")<Shop, string>() {}

it.effect("a specialist has the services that its delegation was made with", () =>
  Effect.gen(function* () {
    const subagent = Subagent.reasoning({ name: "a", run: (_: string) => Shop })
    const made = Delegation.make({ specialists: [{ subagent, description: "" }] })
    const { handle } = yield* Effect.provideService(made, Shop, "first")
    const { text } = yield* Effect.provideService(handle(tea), Shop, "second")
    expect(resultsIn(text).results).toMatchObject([{ value: "first" }])
  })
)

it.effect("a specialist has the clock of the call, and not the one that its delegation was made under", () =>
  Effect.gen(function* () {
    const { handle } = yield* Delegation.make({ specialists: [source("a", () => Clock.currentTimeMillis)] })
    const { text } = yield* Effect.promise(() => Effect.runPromise(handle(tea)))
    expect(resultsIn(text).results[0]?.value).toBeGreaterThan(Date.UTC(2020))
  })
)

it.effect("a specialist logs to the logger of the call, with the call's annotations", () =>
  Effect.gen(function* () {
    const lines = { made: "", called: "" }
    const during = (step: keyof typeof lines) => {
      const logger = Logger.make((entry) => void (lines[step] += Logger.stringLogger.log(entry)))
      return <A>(work: Effect.Effect<A>) =>
        work.pipe(Effect.annotateLogs("step", step), Effect.provide(Logger.replace(Logger.defaultLogger, logger)))
    }
    const specialists = [source("a", () => Effect.as(Effect.log("Looking"), "4.50"))]
    const { handle } = yield* during("made")(Delegation.make({ specialists }))
    yield* during("called")(handle(tea))
    expect(lines.made).toBe("")
    expect(lines.called).toMatch(/Looking.*step=called/)
  })
)

it.effect.each(["another attempt", "no attempt"])("a delegation that one attempt made is not its work in %s", (where) =>
  Effect.gen(function* () {
    const spending = Ledger.usage({ tokens: 7 })
    const specialists = [source("a", () => Effect.as(spending, "4.50"))]
    const user = Subagent.reasoning({ name: "user", run: ({ handle }: Delegation.Delegation) => handle(tea) })
    const tokensOf = <A>(task: Task.Task<A>) => Effect.map(Fanout.run([task]), ({ usage }) => usage.tokens)
    const use = (delegation: Delegation.Delegation) =>
      where === "no attempt" ? delegation.handle(tea) : Fanout.run([Task.reasoning(user, delegation)])
    let delegated = 0
    const maker = Subagent.reasoning({
      name: "maker",
      run: (_: string) =>
        Effect.gen(function* () {
          const delegation = yield* Delegation.make({ specialists })
          yield* Effect.promise(() => Effect.runPromise(Effect.asVoid(use(delegation))))
          delegated = (yield* delegation.report).usage.tokens
          return "Done"
        })
    })
    expect(yield* tokensOf(Task.reasoning(maker, ""))).toBe(0)
    expect(delegated).toBe(7)
  })
)
