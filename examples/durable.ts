/** A run that is stopped halfway and resumed from a SQLite file. A `kill -9` would end the same way. */
import { Ledger, Subagent, Task } from "@understudy/core"
import { Durable, Runs, Store } from "@understudy/durable"
import { Console, Deferred, Effect, Schema } from "effect"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"

const Count = Schema.Struct({ pages: Schema.Number, at: Schema.Date })

/** Reads a book a page at a time, going on from where an earlier attempt stopped. */
const reader = (afterPage: (page: number) => Effect.Effect<void>) =>
  Subagent.make({
    name: "reader",
    run: ({ title, pages }: { title: string; pages: number }, { previous }) =>
      Effect.gen(function* () {
        for (let page = (previous.at(-1)?.progress?.done ?? 0) + 1; page <= pages; page++) {
          yield* Ledger.observe("library", `${title}, page ${page}`)(Console.log(`  ${title}, page ${page}`))
          yield* Ledger.progress(page, pages)
          yield* afterPage(page)
        }
        return { pages, at: new Date() }
      })
  })

const read = (afterPage: (page: number) => Effect.Effect<void>, stopWhen?: Effect.Effect<void>) => {
  const agent = reader(afterPage)
  const tasks = {
    leaflet: Task.make(agent, { title: "leaflet", pages: 2 }),
    novel: Task.make(agent, { title: "novel", pages: 5 })
  }
  return Durable.run(tasks, { id: "books", schemas: { value: Count }, concurrency: 1, stopWhen })
}

const program = Effect.gen(function* () {
  yield* Console.log("The first run is stopped after page 3 of the novel:")
  const stop = yield* Deferred.make<void>()
  const stopHere = Effect.zipRight(Deferred.succeed(stop, undefined), Effect.never)
  yield* read((page) => (page === 3 ? stopHere : Effect.void), Deferred.await(stop))
  const { tasks } = yield* Runs.report("books")
  yield* Console.log(`The store has: ${tasks.map(({ key, status }) => `${key} ${status}`).join(", ")}`)

  yield* Console.log("The same ID again reads only what is left:")
  const report = yield* read(() => Effect.void)
  yield* Console.log(`Complete: ${report.complete}`)
})

const folder = mkdtempSync(join(tmpdir(), "understudy-"))
await Effect.runPromise(Effect.provide(program, Store.layer(join(folder, "runs.db")))).finally(() =>
  rmSync(folder, { recursive: true })
)
