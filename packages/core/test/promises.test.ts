import { getEventListeners } from "node:events"
import { describe, expect, it, vi } from "@effect/vitest"
import { type Approval, Failure, Ledger, type Outcome, Promises, Subagent, Task } from "@understudy/core"
import { Context, Effect, Layer, Logger } from "effect"
import { as, echo, failing, failure, forbidden, once, runOne } from "./support.js"

const gate = <A = void>() => {
  let open!: (value: A) => void
  const opened = new Promise<A>((resolve) => (open = resolve))
  return { open, opened }
}

/** Finds something, and then works until it is stopped. */
const endless = (options: { readonly writes?: boolean } = {}) => {
  const started = gate()
  const signals: Array<AbortSignal> = []
  const agent = Subagent.fromPromise({
    name: "endless",
    ...options,
    run: (input: string, { signal, finding }) => {
      signals.push(signal)
      finding(`half of ${input}`)
      started.open()
      return new Promise<string>((_, reject) => signal.addEventListener("abort", () => reject(new Error("aborted"))))
    }
  })
  return { agent, signals, started: started.opened }
}

const rejection = (promise: Promise<unknown>) =>
  promise.then(
    () => expect.unreachable("It resolved"),
    (error: unknown) => error
  )

const drain = async (outcomes: AsyncIterable<Outcome.Outcome>, onEach = () => {}) => {
  const seen: Array<string> = []
  try {
    for await (const { key, _tag } of outcomes) {
      seen.push(`${key} ${_tag}`)
      onEach()
    }
    return { seen, error: undefined }
  } catch (error) {
    return { seen, error }
  }
}

describe("Promises.call", () => {
  it("gives the value, or rejects with the failure itself", async () => {
    expect(await Promises.call(echo().agent, "tea")).toBe("echo:tea")
    const error = await rejection(Promises.call(failing("vault", forbidden).agent, "tea"))
    expect(error).toBeInstanceOf(Failure.PermissionError)
    expect(error).toMatchObject({ reason: "forbidden", attempted: { source: "vault", query: "tea" } })
  })

  it("rejects after an abort with the work so far, and says that a write may have landed", async () => {
    const { agent, signals, started } = endless({ writes: true })
    const controller = new AbortController()
    const called = rejection(Promises.call(agent, "tea", { signal: controller.signal }))
    await started
    controller.abort()
    expect(await called).toMatchObject({ reason: "interrupted", findings: ["half of tea"], landed: true })
    expect(signals.map(({ aborted }) => aborted)).toEqual([true])
  })
})

describe("Promises.run", () => {
  it("keeps siblings' results and findings after an abort", async () => {
    const controller = new AbortController()
    const slow = endless()
    const quick = gate()
    const running = Promises.run(
      { quick: Task.make(echo().agent, "tea"), slow: Task.make(slow.agent, "gin") },
      { signal: controller.signal, onEvent: ({ _tag }) => _tag === "Settled" && quick.open() }
    )
    await Promise.all([slow.started, quick.opened])
    controller.abort()
    const { outcomes } = await running
    expect(as("Delivered", outcomes.quick).value).toBe("echo:tea")
    expect(as("Incomplete", outcomes.slow).findings).toEqual(["half of gin"])
  })

  it("reports events, and a listener that throws or rejects changes nothing", async () => {
    const log = vi.spyOn(console, "log").mockImplementation(() => {})
    const tags: Array<string> = []
    const onEvent = ({ _tag }: { _tag: string }) => {
      if (tags.push(_tag) === 1) throw new Error("broken display")
      return Promise.reject(new Error("broken again"))
    }
    const report = await Promises.run([Task.make(echo().agent, "tea")], { onEvent })
    expect([report.complete, tags]).toEqual([true, ["Started", "Settled"]])
    await vi.waitFor(() => expect(log.mock.calls.map(String)).toEqual([expect.stringContaining("broken display")]))
    log.mockRestore()
  })

  const limited = Subagent.reasoning({
    name: "writer",
    run: (_: string, { via }) => (via === "continue" ? Effect.succeed("done") : Effect.fail(failure("budget", "turns")))
  })
  const tasks = { essay: Task.reasoning(limited, "tea") }

  it("asks for approval, and only true is a yes", async () => {
    const asked: Array<Approval.Question> = []
    const approved = await Promises.run(tasks, { ask: (question) => Promise.resolve(asked.push(question) > 0) })
    expect([approved.complete, asked.map(({ key }) => key)]).toEqual([true, ["essay"]])
    expect((await Promises.run(tasks, { ask: () => "no" as never })).questions).toHaveLength(1)
    expect((await Promises.run(tasks)).questions).toHaveLength(1)
  })

  it("withdraws a question that is not answered in time", async () => {
    const withdrawn = gate()
    const report = await Promises.run(tasks, {
      askTimeout: 1,
      ask: (_, { signal }) => new Promise(() => signal.addEventListener("abort", () => withdrawn.open()))
    })
    await withdrawn.opened
    expect(report.complete).toBe(false)
  })

  it("builds its layers for the run, and closes them", async () => {
    class Shop extends Context.Tag("Shop")<Shop, string>() {}
    class Till extends Context.Tag("Till")<Till, string>() {}
    const steps: Array<string> = []
    const step = (name: string) => Effect.sync(() => (steps.push(name), name))
    const shop = Layer.scoped(
      Shop,
      Effect.acquireRelease(step("open"), () => step("closed"))
    )
    const agent = Subagent.make({ name: "shop", run: () => Ledger.observe("shop", "")(Effect.all([Shop, Till])) })
    const report = await Promises.run([Task.make(agent, "")], { layer: [shop, Layer.succeed(Till, "till")] })
    expect([as("Delivered", report.outcomes[0]).value, steps]).toEqual([
      ["open", "till"],
      ["open", "closed"]
    ])
  })

  it("stops building a layer after an abort, and closes what it had opened", async () => {
    const controller = new AbortController()
    const closed = vi.fn()
    const layer = Layer.scopedDiscard(
      Effect.all([Effect.addFinalizer(() => Effect.sync(closed)), Effect.sync(() => controller.abort()), Effect.never])
    )
    const { agent, signals } = endless()
    const report = await Promises.run([Task.make(agent, "tea")], { signal: controller.signal, layer })
    expect([report.gaps[0]?.failure.reason, signals, closed.mock.calls.length]).toEqual(["interrupted", [], 1])
  })

  it("keeps a layer's logger when it has a signal", async () => {
    const log = vi.fn()
    const agent = Subagent.reasoning({ name: "loud", run: () => Effect.as(Effect.log("Hello"), 1) })
    const layer = Logger.replace(Logger.defaultLogger, Logger.make(log))
    await Promises.run([Task.reasoning(agent, "")], { signal: new AbortController().signal, layer })
    expect(log).toHaveBeenCalledOnce()
  })
})

describe("Promises.stream", () => {
  const pair = (key: string) => [key, Task.make(echo().agent, key)] as const

  it("takes a plain list too", async () => {
    expect(await drain(Promises.stream([pair("a"), pair("b")]))).toEqual({ seen: ["a Delivered", "b Delivered"] })
  })

  it("gives the outcomes of what was read, and then throws the input's own error", async () => {
    const broken = new Error("the file ended early")
    async function* rows() {
      yield await Promise.resolve(pair("a"))
      throw broken
    }
    const { seen, error } = await drain(Promises.stream(rows()))
    expect(seen).toEqual(["a Delivered"])
    expect(error).toBe(broken)
  })

  const stuck = () => {
    const slow = endless()
    async function* rows() {
      yield ["slow", Task.make(slow.agent, "gin")] as const
      await slow.started
      yield pair("a")
      await new Promise(() => {})
    }
    return { rows: rows(), signals: slow.signals }
  }

  it("ends after an abort though its generator is stuck in next", async () => {
    const controller = new AbortController()
    const outcomes = Promises.stream(stuck().rows, { signal: controller.signal })
    const { seen, error } = await drain(outcomes, () => controller.abort())
    expect(seen).toEqual(["a Delivered", "slow Incomplete"])
    expect(error).toBeInstanceOf(Failure.CrashError)
  })

  it("tells onEarlyEnd instead of throwing", async () => {
    const controller = new AbortController()
    const reasons: Array<string> = []
    const onEarlyEnd = ({ reason }: Failure.Failure) => reasons.push(reason)
    const outcomes = Promises.stream(stuck().rows, { signal: controller.signal, onEarlyEnd })
    expect([(await drain(outcomes, () => controller.abort())).error, reasons]).toEqual([undefined, ["interrupted"]])
  })

  it("stops the work when the loop is left, though its generator is stuck", async () => {
    const { rows, signals } = stuck()
    for await (const { key } of Promises.stream(rows)) if (key === "a") break
    expect(signals.map(({ aborted }) => aborted)).toEqual([true])
  })

  it("reads an endless generator only so far ahead, and closes it", async () => {
    let [read, isClosed] = [0, false]
    async function* rows() {
      try {
        while (true) yield await Promise.resolve(pair(String(read++)))
      } finally {
        isClosed = true
      }
    }
    for await (const { key } of Promises.stream(rows())) if (key === "5") break
    expect(read).toBeLessThan(1_100)
    await vi.waitFor(() => expect(isClosed).toBe(true))
  })
})

describe("every function of Promises", () => {
  it("starts nothing if the signal is aborted already", async () => {
    const { agent, calls } = echo()
    const signal = AbortSignal.abort()
    const report = await Promises.run([Task.make(agent, "tea")], { signal })
    const errors = [
      as("Gap", report.outcomes[0]).failure,
      await rejection(Promises.call(agent, "tea", { signal })),
      (await drain(Promises.stream([["a", Task.make(agent, "tea")]], { signal }))).error
    ]
    expect(errors).toMatchObject(Array(3).fill({ reason: "interrupted" }))
    expect(calls).toEqual([])
  })

  it("leaves no listener on the signal", async () => {
    const { signal } = new AbortController()
    await Promises.run([Task.make(echo().agent, "tea")], { signal })
    await rejection(Promises.call(failing("vault", forbidden).agent, "tea", { signal }))
    await drain(Promises.stream([["a", Task.make(echo().agent, "tea")]], { signal }))
    expect(getEventListeners(signal, "abort")).toEqual([])
  })

  it.each([
    [{ signal: new AbortController() }, "signal must be an AbortSignal"],
    [new AbortController().signal, "as in { signal }"],
    [{ layer: {} }, "layer must be a Layer"],
    [{ onEvent: "log" }, "onEvent must be a function"],
    [{ ask: true }, "ask must be a function"],
    [{ askTimeout: "soon" }, "askTimeout must be a positive duration"],
    [{ stopWhen: Effect.void }, "Pass a signal"],
    [{ concurrency: 0 }, "concurrency must be"]
  ])("rejects bad options with a TypeError (%#)", async (options, message) => {
    const errors = [
      await rejection(Promises.run([], options as never)),
      (await drain(Promises.stream([], options as never))).error
    ]
    for (const error of errors) expect(error).toBeInstanceOf(TypeError)
    for (const error of errors) expect(String(error)).toContain(message)
  })

  it("rejects what is not a subagent or an iterable", async () => {
    await expect(Promises.call(undefined as unknown as Subagent.Evidence<string, string>, "tea")).rejects.toThrow(
      "must be a subagent"
    )
    expect(String((await drain(Promises.stream({} as never))).error)).toContain("must be an iterable")
  })
})

describe("Subagent.fromPromise", () => {
  it.each(["", " \n\t"])("takes blank text %j for no result if it only reasons", async (text) => {
    const run = () => Promise.resolve(text)
    const thinker = Subagent.fromPromise({ name: "thinker", grounding: "reasoning", run })
    await expect(Promises.call(thinker, "tea")).rejects.toMatchObject({ reason: "no_result" })
    expect(await Promises.call(Subagent.fromPromise({ name: "search", run }), "tea")).toBe(text)
  })

  it.effect("names idleTimeout when two minutes of silence end it", () =>
    Effect.gen(function* () {
      const silent = Subagent.fromPromise({ name: "silent", ...once, run: () => new Promise(() => {}) })
      const { outcome } = yield* runOne(Task.make(silent, "tea"))
      expect(as("Gap", outcome).failure.message).toBe("It showed no sign of life for 2m, which is its idleTimeout")
    })
  )
})
