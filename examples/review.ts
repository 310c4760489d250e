// review.ts
import { Agent } from "@understudy/agents"
import * as OpenAiModel from "@understudy/agents/OpenAiModel"
import { Fanout, Report, Task } from "@understudy/core"
import { FakeProvider } from "@understudy/testing"
import { Effect } from "effect"

const program = Effect.gen(function* () {
  // Scripted models, so no key is needed.
  const { url } = yield* FakeProvider.make({
    security: ["The query allows SQL injection."],
    speed: [FakeProvider.overloaded, "Index the name column."],
    style: [FakeProvider.unauthorized]
  })
  const review = (name: string) => {
    const agent = Agent.make({ name, model: OpenAiModel.make({ model: name, baseUrl: url }) })
    return Task.reasoning(agent, `Review the patch for ${name}`)
  }
  return yield* Fanout.run({ security: review("security"), speed: review("speed"), style: review("style") })
})

console.log(Report.toMarkdown(await Effect.runPromise(Effect.scoped(program))))
