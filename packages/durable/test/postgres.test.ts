import { describe, expect, it, vi } from "@effect/vitest"
import { Task } from "@understudy/core"
import { Durable, Runs, Store, Worker } from "@understudy/durable"
import { Context, Effect, Layer, Stream } from "effect"
import { randomUUID } from "node:crypto"
import { inspect } from "node:util"
import { Store as StoreTag } from "../src/internal/store.js"
import { counted, id, look } from "./runs/tasks.js"
import { folder, postgresUrl, query, restore } from "./support/stores.js"
import { rows } from "./support/workloads.js"

const serverFolder = process.env.UNDERSTUDY_TEST_POSTGRES_FOLDER
const pooledUrl = process.env.UNDERSTUDY_TEST_PGBOUNCER

const open = (location: string) => Effect.provide(Runs.list, Store.layer(location))

/** The name of an empty database. PgBouncer takes no search path, so a schema will not do. */
const database = Effect.acquireRelease(
  Effect.tap(
    Effect.sync(() => `test_${randomUUID().replaceAll("-", "")}`),
    (name) => Effect.orDie(query(postgresUrl!, `CREATE DATABASE ${name}`))
  ),
  (name) => Effect.ignore(query(postgresUrl!, `DROP DATABASE ${name} WITH (FORCE)`))
)

const at = (url: string, name: string) => Object.assign(new URL(url), { pathname: name }).href

it.scopedLive("a socket that is not there is named in the error, and the password is not", () =>
  Effect.gen(function* () {
    const host = yield* folder
    for (const url of [
      `postgresql://me:made%2Fup-word@/db?host=${host}`,
      `postgresql://me:made%2Fup-word@:5999/db?host=${host}`,
      `postgresql://me:made%2Fup-word@?host=${host}&dbname=db`,
      `postgres:///db?user=me@corp&password=made/up-word&host=${host}`,
      `postgres://me:made%2Fup-word@${encodeURIComponent(host)}/db`
    ]) {
      const error = yield* Effect.flip(open(url))
      expect(error.reason).toBe("unavailable")
      expect(error.message).toContain(`The store at ${host}/db cannot be used: connect ENOENT ${host}/.s.PGSQL.`)
      expect(inspect(error, { depth: 10 })).not.toContain("up-word")
    }
  })
)

it.live("an address whose password cannot be told from the rest is refused without being shown", () =>
  Effect.gen(function* () {
    for (const address of [
      "postgres://me:1/made-up@/db?host=/none",
      "postgres://me:1/made-up?x@127.0.0.1/db",
      "postgres://me:#made-up@/db",
      "postgres:/me:made-up@127.0.0.1/db",
      "postgres://me@%2Fnone/db&password=made-up",
      "postgres://me@/db?host=/none;password=made-up",
      "Host=/none/x;Password=made-up",
      "host=/none/x dbname=db password=made-up"
    ]) {
      const error = yield* Effect.flip(open(address))
      expect([error.reason, inspect(error).includes("made-up")]).toEqual(["invalid", false])
    }
  })
)

describe.skipIf(!postgresUrl || !serverFolder)("a server", () => {
  it.scopedLive("is reached by every socket form of a URL", () =>
    Effect.gen(function* () {
      const { username, password, port } = new URL(postgresUrl!)
      const name = yield* database
      yield* Effect.provide(Durable.run([], { id }), Store.layer(at(postgresUrl!, name)))
      for (const url of [
        `postgresql://${username}:${password}@/${name}?host=${serverFolder}&port=${port}`,
        `postgresql://${username}:${password}@:${port}/${name}?host=${serverFolder}`,
        `postgresql://${username}:${password}@${encodeURIComponent(serverFolder!)}:${port}/${name}`,
        `postgresql://?host=${serverFolder}&port=${port}&dbname=${name}&user=${username}&password=${password}`
      ]) {
        expect(yield* open(url)).toMatchObject([{ id }])
      }
    })
  )

  it.scopedLive("is sent one statement at a time on a reserved connection, as the cluster's locks use", () =>
    Effect.gen(function* () {
      const store = yield* Layer.build(Store.layer(at(postgresUrl!, yield* database)))
      const warnings = vi.spyOn(process, "emitWarning")
      const connection = yield* Context.get(store, StoreTag).sql.reserve
      yield* Effect.replicateEffect(connection.executeValues("SELECT 1", []), 3, { concurrency: 3 })
      expect(warnings.mock.calls).toEqual([])
    })
  )

  it.scopedLive(
    "is reached with the user, password, database and TLS of the PG variables, where the URL has none",
    () =>
      Effect.gen(function* () {
        const { username, password, hostname, port } = new URL(postgresUrl!)
        const name = yield* database
        yield* Effect.provide(Durable.run([], { id }), Store.layer(at(postgresUrl!, name)))
        const variables = { PGUSER: username, PGPASSWORD: password, PGDATABASE: name }
        const withVariables = (url: string, PGSSLMODE: string) =>
          Effect.suspend(() => {
            for (const [name, value] of Object.entries({ ...variables, PGSSLMODE })) vi.stubEnv(name, value)
            return Effect.ensuring(open(url), Effect.sync(vi.unstubAllEnvs))
          })
        const url = `postgres://${hostname}:${port}`
        expect(yield* withVariables(url, "disable")).toMatchObject([{ id }])
        expect(yield* withVariables(url, "allow")).toMatchObject([{ id }])
        expect(yield* withVariables(url, "no-verify")).toMatchObject([{ id }])
        expect((yield* Effect.flip(withVariables(url, "require"))).message).toContain("self-signed certificate")
        expect(yield* withVariables(`${url}?sslmode=disable`, "require")).toMatchObject([{ id }])
      })
  )

  it.scopedLive("is given the application's name and the time limits that the URL has", () =>
    Effect.gen(function* () {
      const settings = {
        application_name: "billing",
        statement_timeout: "45001",
        lock_timeout: "30001",
        idle_in_transaction_session_timeout: "20001"
      }
      const url = `${at(postgresUrl!, yield* database)}?${new URLSearchParams(settings).toString()}`
      const { sql } = Context.get(yield* Layer.build(Store.layer(url)), StoreTag)
      for (const [name, setting] of Object.entries(settings)) {
        expect(yield* sql`SELECT setting FROM pg_settings WHERE name = ${name}`).toEqual([{ setting }])
      }
    })
  )

  it.scopedLive("gives back a record of over 16 MiB", () =>
    Effect.gen(function* () {
      const value = "x".repeat(17 * 2 ** 20)
      const { agent, calls } = counted("large", (_: null) => look(value))
      const run = Durable.run([Task.make(agent, null)], { id })
      const store = Store.layer(at(postgresUrl!, yield* database))
      const [replayed] = (yield* Effect.provide(Effect.zipRight(run, run), store)).outcomes
      expect([replayed._tag === "Delivered" && replayed.value === value, calls.length]).toEqual([true, 1])
    })
  )

  it.scopedLive("is reached over TLS if its certificate is trusted, and only then", () =>
    Effect.gen(function* () {
      const name = yield* database
      const url = Object.assign(new URL(at(postgresUrl!, name)), { hostname: "localhost" })
      const trusting = `${url.href}?sslmode=verify-full&sslrootcert=${serverFolder}/server.crt`
      const sessions = query(
        postgresUrl!,
        `SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
         WHERE datname = '${name}' AND application_name = 'understudy'`
      )
      expect(yield* Effect.provide(Effect.zipRight(Runs.list, sessions), Store.layer(trusting))).toEqual([
        { ssl: true }
      ])
      expect(yield* open(`${url.href}?sslmode=no-verify`)).toEqual([])
      for (const [settings, why] of [
        ["sslmode=verify-full", "self-signed certificate"],
        ["ssl=true", "self-signed certificate"],
        [`sslmode=verify-full&sslrootcert=${serverFolder}/absent.crt`, "absent.crt"]
      ] as const) {
        const error = yield* Effect.flip(open(`${url.href}?${settings}`))
        expect(error).toMatchObject({ reason: "unavailable", message: expect.stringContaining(why) as string })
        expect(inspect(error, { depth: 10 })).not.toContain(url.password)
      }
    })
  )
})

describe.skipIf(!postgresUrl || !pooledUrl)("behind PgBouncer in transaction mode", () => {
  const openTogether = (url: string) => Effect.replicateEffect(open(url), 6, { concurrency: "unbounded" })
  const locksIn = (name: string) =>
    query(
      postgresUrl!,
      `SELECT objid FROM pg_locks JOIN pg_database ON oid = database WHERE locktype = 'advisory' AND datname = '${name}'`
    )

  it.scopedLive("several set a store up together, leave no lock, and run streams and workers on it", () =>
    Effect.gen(function* () {
      const name = yield* database
      const url = at(pooledUrl!, name)
      yield* openTogether(url)
      expect(yield* locksIn(name)).toEqual([])
      const tasks = [Task.make(counted("one", look<string>).agent, "a")]
      yield* Effect.gen(function* () {
        expect(
          yield* Stream.runCount(
            Durable.stream(
              rows(() => Effect.void, 30),
              { id: "rows" }
            )
          )
        ).toBe(30)
        yield* Durable.submit(tasks, { id })
        const worker = Worker.layer(({ id }) => Durable.run(tasks, { id }))
        expect((yield* Effect.provide(Durable.join(tasks, { id }), worker)).complete).toBe(true)
      }).pipe(Effect.provide(Store.layer(url)))
    })
  )

  it.scopedLive("several migrate a store together", () =>
    Effect.gen(function* () {
      const name = yield* database
      yield* restore(at(postgresUrl!, name), "format-1")
      for (const runs of yield* openTogether(at(pooledUrl!, name))) expect(runs).toHaveLength(5)
      expect(yield* locksIn(name)).toEqual([])
    })
  )
})
