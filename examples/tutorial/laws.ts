// laws.ts
import { Fanout, Subagent, Task } from "@understudy/core"
import { Explore, Injected, Laws } from "@understudy/testing"
import { Effect } from "effect"

const shop = Injected.subagent("shop", { value: (id) => id })

const careful = Laws.coordinator({ tasks: ["tea"], run: () => Fanout.run({ tea: Task.make(shop, "tea") }) })

const careless = Laws.coordinator({
  tasks: ["tea"],
  run: () => Effect.orElseSucceed(Subagent.run(shop, "tea"), () => 0),
  claims: (value) => [{ task: "tea", status: "delivered", value }]
})

console.log(Explore.describe(await Effect.runPromise(Explore.run(careful))))
console.log(Explore.describe(await Effect.runPromise(Explore.run(careless))))
