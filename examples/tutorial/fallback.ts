// fallback.ts
import { Fanout, Task } from "@understudy/core"
import { Effect } from "effect"
import { market, shop } from "./shop.js"

const program = Fanout.run({ gin: Task.make(shop, "gin", { fallbacks: [market] }) })

const { gin } = (await Effect.runPromise(program)).outcomes
if (gin._tag === "Delivered") console.log(gin.value, "from", gin.by)
