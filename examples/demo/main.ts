/** `npm run demo`: researches this checkout with real commands and a faulty service, and shows what is missing. */
import { FetchHttpClient } from "@effect/platform"
import * as NodeContext from "@effect/platform-node/NodeContext"
import * as NodeRuntime from "@effect/platform-node/NodeRuntime"
import { Directive, Event, Fanout, Report } from "@understudy/core"
import { Console, Effect, Match, Option, Stream } from "effect"
import { questions, research } from "./research.js"
import * as Service from "./service.js"

const introduction = `Subagents research this checkout side by side, with real commands and a real service on loopback.
The service is faulty: it gives a 503 that clears, a 403, a hang, a crash part-way and an outage.
These are their tasks:
`

const part = (title: string, text = ""): Effect.Effect<void> => Console.log(`\n===== ${title} =====\n${text}`)

const say = (key: string, text: string): Effect.Effect<void> => Console.log(`${key.padEnd(12)}${text}`)

const ending = Match.type<Event.Settled["outcome"]>().pipe(
  Match.tagsExhaustive({
    Delivered: ({ by }) => `delivered by ${by}`,
    Answered: ({ by }) => `answered by ${by}`,
    Incomplete: ({ findings }) => `INCOMPLETE, with ${findings.length} findings kept`,
    Gap: ({ failure }) => `GAP: ${failure.message}`
  })
)

const conclude = (report: Report.Report): Effect.Effect<void> =>
  Effect.zipRight(
    part("2. The report, for a person", `\n${Report.toMarkdown(report).trimEnd()}`),
    part(
      "3. The directive, for a coordinating model",
      `\n${Option.getOrElse(Directive.render(report), () => "Nothing is missing.")}`
    )
  )

const narrate = Match.type<Event.Event<Report.Report>>().pipe(
  Match.tag("Retrying", ({ key, failure }) => say(key, `retrying after: ${failure.message}`)),
  Match.tag("TakenOver", ({ key, recovery }) =>
    recovery._tag === "Reroute" ? say(key, `taken over by ${recovery.to}`) : Effect.void
  ),
  Match.tag("Settled", ({ outcome }) => say(outcome.key, ending(outcome))),
  Match.tag("Finished", ({ result }) => conclude(result)),
  Match.orElse(() => Effect.void)
)

const demo = Effect.gen(function* () {
  const service = yield* Service.start
  yield* Console.log(introduction)
  for (const [key, question] of Object.entries(questions)) yield* say(key, question)
  yield* part("1. The run, as it happens")
  yield* Stream.runForEach(Event.stream(Fanout.run(research(service))), narrate)
})

demo.pipe(Effect.scoped, Effect.provide([FetchHttpClient.layer, NodeContext.layer]), NodeRuntime.runMain)
