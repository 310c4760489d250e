import { describe, it } from "@effect/vitest"
import { Effect } from "effect"
import { postgres, postgresUrl } from "./support/stores.js"
import { survive } from "./support/survive.js"

if (!postgresUrl) {
  process.stderr.write(
    "Left out: the durable package's PostgreSQL tests (two workers, one killed or frozen, and the tests of runs and " +
      "stores on PostgreSQL). Run `.ci/with-postgres npm test`, or set UNDERSTUDY_TEST_POSTGRES to a database's URL.\n"
  )
}

const after = (fault: "SIGKILL" | "SIGSTOP") => Effect.flatMap(postgres, (store) => survive(fault, store))

describe.skipIf(!postgresUrl)("two workers on PostgreSQL", () => {
  it.scopedLive("share the runs, and those of a killed one go on within 10 seconds", () => after("SIGKILL"), 180_000)

  it.scopedLive("go on without a frozen one, which writes nothing when it wakes", () => after("SIGSTOP"), 180_000)
})
