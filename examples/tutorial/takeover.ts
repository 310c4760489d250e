// takeover.ts
import { Fanout, Subagent, Task } from "@understudy/core"
import { Effect } from "effect"
import { shop } from "./shop.js"

const poet = Subagent.reasoning({ name: "poet", run: (_prompt: string): Effect.Effect<string> => Effect.die("No ink") })
const lead = Subagent.reasoning({ name: "lead", run: (_prompt: string) => Effect.succeed("Time for tea") })

const program = Fanout.run({
  slogan: Task.reasoning(poet, "Write a slogan", { answer: lead }),
  rum: Task.make(shop, "rum")
})

const { slogan, rum } = (await Effect.runPromise(program)).outcomes
if (slogan._tag === "Answered") console.log(slogan.by, "answered:", slogan.answer)
console.log("rum:", rum._tag)
