import { describe, expect, it } from "@effect/vitest"
import { Fanout, Ledger, Retry, Subagent, Task } from "@understudy/core"
import { Context, Deferred, Effect, Exit, Fiber, Queue, Runtime, Schedule, Scope } from "effect"
import { as, echo, elapse, failing, failure, forbidden, runOne, unavailable } from "../support.js"
import { adopt, settings, watched } from "./fibers.js"

type Read = Effect.Effect<unknown, never, Ledger.Ledger>

/** One task shares something from inside its attempt, and another uses it around a read whose failure it hides. */
const share = <S>(give: Effect.Effect<S, never, Ledger.Ledger>, use: (shared: S, read: Read) => Read) =>
  Effect.gen(function* () {
    const shared = yield* Deferred.make<S>()
    const giver = Subagent.make({
      name: "giver",
      run: (_: null) =>
        Effect.zipRight(Effect.intoDeferred(give, shared), Ledger.observe("own", "giver")(Effect.sleep(100)))
    })
    const user = Subagent.make({
      name: "user",
      run: (_: null) =>
        Effect.gen(function* () {
          yield* Ledger.observe("own", "user")(Effect.void)
          return yield* use(
            yield* Deferred.await(shared),
            Effect.ignore(Ledger.observe("vault", "key")(Effect.fail(forbidden)))
          )
        })
    })
    return (yield* elapse(Fanout.run([Task.make(giver, null), Task.make(user, null)]))).outcomes
  })

const forked = Effect.forkDaemon(Effect.sleep(10))
const onFork = (read: Read) => Effect.flatMap(Effect.fork(read), Fiber.join)

/** A scope whose finalizer runs the read that it is closed with, if it is closed with one. */
const openScope = Effect.tap(Scope.make(), (scope) =>
  Scope.extend(
    Effect.addFinalizer((exit) => (Exit.isSuccess(exit) && exit.value ? (exit.value as Read) : Effect.void)),
    scope
  )
)

describe("a call stays in the ledger of the task that makes it", () => {
  const ways = {
    "after it joins another task's fiber": share(forked, (fiber, read) => Effect.zipRight(Fiber.join(fiber), read)),
    "in a fiber that it forks after such a join": share(forked, (fiber, read) =>
      Effect.zipRight(Fiber.join(fiber), onFork(read))
    ),
    "under another task's context": share(Effect.context<Ledger.Ledger>(), (context, read) =>
      Effect.provide(read, context)
    ),
    "under another task's runtime": share(Effect.runtime<Ledger.Ledger>(), (runtime, read) =>
      Effect.provide(read, runtime)
    ),
    "in a fiber that it forks under another task's runtime": share(Effect.runtime<Ledger.Ledger>(), (runtime, read) =>
      Effect.provide(Effect.all([read], { concurrency: "unbounded" }), runtime)
    ),
    "in a fiber that it forks under another task's context": share(Effect.context<Ledger.Ledger>(), (context, read) =>
      Effect.provide(onFork(onFork(read)), context)
    ),
    "in a fork of an empty context that is given another task's": share(
      Effect.context<Ledger.Ledger>(),
      (context, read) =>
        Effect.mapInputContext(onFork(Effect.provide(read, context)), () => Context.empty() as typeof context)
    ),
    "after its settings are replaced by another task's": share(settings, (other, read) => adopt(other, read)),
    "in a fiber that it forks after its settings are replaced": share(settings, (other, read) =>
      adopt(other, onFork(read))
    ),
    "in a finalizer that another task added": share(openScope, (scope, read) => Scope.close(scope, Exit.succeed(read))),
    "in a fiber that it forks in such a finalizer": share(openScope, (scope, read) =>
      Scope.close(scope, Exit.succeed(onFork(read)))
    ),
    "in a fiber that it forks after such a finalizer": share(openScope, (scope, read) =>
      Effect.zipRight(Scope.close(scope, Exit.void), onFork(read))
    ),
    "in a fork that has run such a finalizer": share(openScope, (scope, read) =>
      onFork(Effect.zipRight(Scope.close(scope, Exit.void), read))
    )
  }

  for (const [name, run] of Object.entries(ways)) {
    it.effect(name, () =>
      Effect.gen(function* () {
        const [giver, user] = yield* run
        expect(as("Delivered", giver).attempts[0]?.calls.map(({ source }) => source)).toEqual(["own"])
        expect(as("Incomplete", user).failure).toMatchObject({ reason: "forbidden", attempted: { source: "vault" } })
      })
    )
  }
})

it.effect("a callback that runs on its attempt's own runtime reaches that attempt's ledger", () =>
  Effect.gen(function* () {
    const agent = Subagent.make({
      name: "bridge",
      run: (query: string) =>
        Effect.flatMap(Effect.runtime<Ledger.Ledger>(), (runtime) =>
          Effect.promise(() => Runtime.runPromise(runtime, Ledger.observe("db", query)(Effect.succeed(query))))
        )
    })
    const { outcomes } = yield* Fanout.run([Task.make(agent, "a"), Task.make(agent, "b")])
    const queries = outcomes.map((outcome) => as("Delivered", outcome).attempts[0]?.calls.map(({ query }) => query))
    expect(queries).toEqual([["a"], ["b"]])
  })
)

it.effect("a worker that runs each job under its task's runtime credits each to its own task", () =>
  Effect.gen(function* () {
    const jobs = yield* Queue.unbounded<Effect.Effect<unknown>>()
    yield* Effect.fork(Effect.forever(Effect.flatten(Queue.take(jobs))))
    const agent = Subagent.make({
      name: "queued",
      run: (query: string) =>
        Effect.gen(function* () {
          const [runtime, done] = [yield* Effect.runtime<Ledger.Ledger>(), yield* Deferred.make<void, unknown>()]
          const job = Effect.provide(Ledger.observe("db", query)(Effect.void), runtime)
          yield* Queue.offer(jobs, Effect.intoDeferred(job, done))
          yield* Effect.orDie(Deferred.await(done))
        })
    })
    const { outcomes } = yield* Fanout.run([Task.make(agent, "a"), Task.make(agent, "b")])
    expect(outcomes.map(({ attempts }) => attempts[0]?.calls.map(({ query }) => query))).toEqual([["a"], ["b"]])
  })
)

it.effect("a write that releases a nested task's resource is made by the parent that closes the scope", () =>
  Effect.gen(function* () {
    const commit = Effect.orDie(Ledger.perform("db", "commit")(Effect.void))
    const child = Subagent.make({
      name: "child",
      run: (_: null) => Effect.acquireRelease(Ledger.observe("db", "begin")(Effect.void), () => commit)
    })
    const parent = Subagent.make({ name: "parent", run: (_: null) => Effect.scoped(Subagent.run(child, null)) })
    const { outcomes } = yield* Fanout.run([Task.make(parent, null)])
    expect(as("Delivered", outcomes[0]).attempts[0]?.writes).toMatchObject([{ query: "commit", status: "ok" }])
  })
)

it.effect("the caller's own supervisor still sees the fibers of an attempt", () =>
  Effect.gen(function* () {
    const agent = Subagent.reasoning({
      name: "seen",
      run: (_: null) => Effect.all([Effect.fiberId, Effect.fiberId], { concurrency: 2 })
    })
    const [{ outcomes }, started] = yield* watched(Fanout.run([Task.reasoning(agent, null)]))
    expect(started).toEqual(expect.arrayContaining(as("Delivered", outcomes[0]).value))
  })
)

it.effect("the caller's supervisor is told of each fiber once, after joins inside an attempt", () =>
  Effect.gen(function* () {
    const run = share(forked, (fiber, read) => Effect.all([Fiber.join(fiber), onFork(Effect.void), onFork(read)]))
    const [, started] = yield* watched(run)
    expect(started.length).toBeGreaterThan(4)
    expect(started).toEqual([...new Set(started)])
  })
)

describe("a context that was captured earlier", () => {
  it.effect.each([
    ["on the attempt's fiber", (read: Read) => read],
    ["on a fork", onFork]
  ] as const)("gives a retry's calls to the retry, %s", ([, where]) =>
    Effect.gen(function* () {
      const first = yield* Effect.cached(Effect.context<Ledger.Ledger>())
      const agent = Subagent.make({
        name: "cached",
        run: (_: null, { previous }) =>
          Effect.flatMap(first, (context) =>
            previous.length === 0
              ? Ledger.observe("db", "q")(Effect.fail(unavailable))
              : Effect.provide(where(Effect.orDie(Ledger.observe("db", "q")(Effect.succeed("row")))), context)
          )
      })
      const { value, attempts } = as("Delivered", (yield* runOne(Task.make(agent, null))).outcome)
      expect(value).toBe("row")
      expect(attempts.map(({ calls }) => calls.map(({ status }) => status))).toEqual([["failed"], ["ok"]])
    })
  )

  it.effect("does not credit its attempt with what another task's repair does", () =>
    Effect.gen(function* () {
      const lent = yield* Deferred.make<Context.Context<Ledger.Ledger>>()
      const lender = Subagent.make({
        name: "lender",
        run: (_: null) => Effect.zipRight(Effect.intoDeferred(Effect.context<Ledger.Ledger>(), lent), Effect.sleep(100))
      })
      const helper = echo()
      const repair = () =>
        Effect.flatMap(Deferred.await(lent), (context) =>
          Effect.provide(Effect.asSome(Subagent.run(helper.agent, "y")), context)
        )
      const broken = Task.make(failing("broken", failure("validation", "invalid_input")).agent, "x", { repair })
      const { outcomes } = yield* elapse(Fanout.run([Task.make(lender, null), broken]))
      expect(helper.calls).toContain("y")
      expect(outcomes[0]).toMatchObject({ failure: { reason: "ungrounded" }, attempts: [{ children: [] }] })
    })
  )

  it.effect("does not hide a write from the local retry around it", () =>
    Effect.gen(function* () {
      let writes = 0
      const pay = Effect.suspend(() => Ledger.perform("bank", `pay ${writes}`)(Effect.sync(() => writes++)))
      const retried = Retry.transient(Schedule.recurs(3))
      const agent = Subagent.make({
        name: "payer",
        retry: Schedule.stop,
        run: (_: null) =>
          Effect.flatMap(retried(Effect.context<Ledger.Ledger>()), (context) =>
            retried(Effect.zipRight(Effect.provide(pay, context), Effect.fail(unavailable)))
          )
      })
      yield* runOne(Task.make(agent, null))
      expect(writes).toBe(1)
    })
  )
})

describe("a task's fiber can be joined 40,000 times", () => {
  const joinOften = (fiber: Fiber.Fiber<unknown>) =>
    Effect.zipRight(
      Effect.repeatN(Fiber.join(fiber), 40_000),
      Effect.flatMap(Effect.fork(Effect.succeed(7)), Fiber.join)
    )
  const giver = Subagent.reasoning({ name: "giver", run: (_: null) => Effect.forkDaemon(Effect.void) })
  const given = Effect.map(
    Fanout.run([Task.reasoning(giver, null)]),
    ({ outcomes }) => as("Delivered", outcomes[0]).value
  )

  it.effect("by another task", () =>
    Effect.gen(function* () {
      const fiber = yield* given
      const user = Subagent.reasoning({ name: "user", run: (_: null) => joinOften(fiber) })
      const { outcomes } = yield* Fanout.run([Task.reasoning(user, null)])
      expect(as("Delivered", outcomes[0]).value).toBe(7)
    })
  )

  it.effect("outside any task", () =>
    Effect.gen(function* () {
      expect(yield* joinOften(yield* given)).toBe(7)
    })
  )
})
