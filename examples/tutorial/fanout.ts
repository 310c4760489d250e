// fanout.ts
import { Fanout, Report, Task } from "@understudy/core"
import { Effect } from "effect"
import { shop } from "./shop.js"

const program = Fanout.run({ tea: Task.make(shop, "tea"), gin: Task.make(shop, "gin") })

console.log(Report.toMarkdown(await Effect.runPromise(program)))
