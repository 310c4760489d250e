/** Enters a stream's tasks in the store as they come, and loads the records of those that it has seen before. */
import { outline } from "@understudy/core/UnsafeJournal"
import * as Arr from "effect/Array"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Mailbox from "effect/Mailbox"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import type { DurableError } from "../DurableError.js"
import type { Claim } from "./claim.js"
import { remake } from "./derived.js"
import type { History } from "./history.js"
import { type Given, mismatch, storedTask, taskDifference } from "./manifest.js"
import { revealed } from "./masks.js"
import type { OpenTasks } from "./openTasks.js"
import { Numeric, read } from "./rows.js"
import { type Database, fail, guard } from "./store.js"
import { addTasks, PAGE, type TaskRow, tasksNamed } from "./tasks.js"

/** How many secrets are masked in the records of all later tasks. Every task may bring one of its own. */
const SHARED_SECRETS = 100

/** Gives nothing for an element that `Fanout.stream` will reject, since that has the better error. */
const outlineOf = (element: unknown): Option.Option<Given["outline"]> => {
  if (!Array.isArray(element) || element.length !== 2 || typeof element[0] !== "string") return Option.none()
  return Option.liftThrowable(outline)("Durable.stream", { [element[0]]: element[1] as unknown }).pipe(
    Option.flatMap(Arr.head),
    Option.filter(({ after, isDerived }) => isDerived === true || after.length === 0)
  )
}

/** Gives each task its own secrets, and those of the tasks before it. */
const sharingSecrets = (): ((outline: Given["outline"]) => Given) => {
  let shared: ReadonlyArray<string> = Object.freeze([])
  return (outline) => {
    const fresh = revealed(outline).filter((secret) => !shared.includes(secret))
    const secrets = fresh.length === 0 ? shared : Object.freeze([...shared, ...fresh])
    if (secrets.length <= SHARED_SECRETS) shared = secrets
    // The order of the input may change, so only a task's own secrets may decide its fingerprint.
    return { outline, secrets, changeable: outline.secrets }
  }
}

/** The same elements. Each is passed on only once `open` and `history` have its task. */
export const intake = <E, R>(
  input: Stream.Stream<unknown, E, R>,
  database: Database,
  claim: Claim,
  history: History,
  open: OpenTasks
): Stream.Stream<unknown, E | DurableError, R> =>
  Stream.unwrapScoped(
    Effect.gen(function* () {
      if (!Predicate.hasProperty(input as unknown, Stream.StreamTypeId) && !Effect.isEffect(input)) {
        return yield* fail("invalid", "Durable.stream takes a Stream of tasks, such as one from Stream.fromIterable")
      }
      const { sql, run } = claim
      const count = sql`SELECT COUNT(*) AS tasks FROM understudy_tasks WHERE run = ${run.id}`
      let place = (yield* read(database, Schema.Struct({ tasks: Numeric }), count))[0]?.tasks ?? 0
      const withSecrets = sharingSecrets()

      const objection = (task: Given, row: TaskRow | undefined, isRepeat: boolean): DurableError | undefined => {
        const how = row && taskDifference(row.outline, task, run.salt)
        if (how) return mismatch(run.id, how)
        if (!isRepeat && row?.read_in !== run.epoch) return undefined
        const key = JSON.stringify(task.outline.key)
        return fail("invalid", `The input of "${run.id}" has the key ${key} twice. Give each task a key of its own`)
      }

      const enter = (added: ReadonlyArray<Given>, known: ReadonlyArray<TaskRow>): Effect.Effect<unknown, unknown> => {
        const tasks = added.map((task) => storedTask(task, run.salt))
        const from = place
        place += tasks.length
        const noteRead = sql`
          UPDATE understudy_tasks SET read_in = ${run.epoch}
          WHERE run = ${run.id} AND ${sql.in(
            "task",
            Arr.map(known, ({ task }) => task)
          )}`
        return sql.withTransaction(
          Effect.zipRight(addTasks(sql, run, tasks, from), known.length > 0 ? Effect.asVoid(noteRead) : Effect.void)
        )
      }

      /** The elements that come before a bad one are still passed on. */
      const takeIn = (
        page: ReadonlyArray<unknown>
      ): Effect.Effect<Stream.Stream<unknown, DurableError>, DurableError> =>
        Effect.gen(function* () {
          const given = Arr.filterMapWhile(page, outlineOf).map(withSecrets)
          const keys = given.map(({ outline }) => outline.key)
          const found = Arr.isNonEmptyArray(keys) ? yield* tasksNamed(database, run.id, keys) : []
          const rows = new Map(found.map((row) => [row.outline.key, row]))
          for (const task of given) {
            const row = rows.get(task.outline.key)
            if (row && task.outline.isDerived)
              rows.set(task.outline.key, yield* remake(database, claim, history, row, task))
          }
          const objections = given.map((task, at) =>
            objection(task, rows.get(task.outline.key), keys.indexOf(task.outline.key) < at)
          )
          const accepted = Arr.takeWhile(given, (_, at) => !objections[at])
          const known = accepted.flatMap(({ outline }) => rows.get(outline.key) ?? [])
          const added = accepted.filter(({ outline }) => !rows.has(outline.key))
          yield* guard(database, enter(added, known))
          for (const task of accepted) open.add(task, Boolean(rows.get(task.outline.key)?.handed))
          if (known.length > 0) yield* history.load(known)
          const error = objections[accepted.length]
          if (!error) return Stream.fromIterable(page)
          return Stream.concat(Stream.fromIterable(page.slice(0, accepted.length)), Stream.fail(error))
        }).pipe(Effect.withTracerEnabled(false))

      // Elements that come one by one gather here while a page is entered, so that they share the next transaction.
      const gathered = yield* Mailbox.fromStream(input, { capacity: PAGE })
      return Stream.chunks(Mailbox.toStream(gathered)).pipe(
        Stream.map((chunk) => Arr.chunksOf(Chunk.toReadonlyArray(chunk), PAGE)),
        Stream.flattenIterables,
        Stream.flatMap((page) => Stream.unwrap(takeIn(page)))
      )
    })
  )
