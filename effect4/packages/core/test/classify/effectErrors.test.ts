import * as Classify from "@understudy/core/Classify"
import * as HttpClientError from "effect/http/HttpClientError"
import * as HttpClientRequest from "effect/http/HttpClientRequest"
import * as PlatformError from "effect/PlatformError"
import * as Redacted from "effect/Redacted"
import * as SqlError from "effect/sql/SqlError"
import { expect, it } from "vitest"

const cause = new Error("No.")

it.each([
  [new SqlError.ConnectionError({ cause }), "network", undefined],
  [new SqlError.AuthenticationError({ cause }), "unauthenticated", undefined],
  [new SqlError.AuthorizationError({ cause }), "forbidden", undefined],
  [new SqlError.SqlSyntaxError({ cause }), "invalid_input", undefined],
  [new SqlError.UniqueViolation({ cause, constraint: "id" }), "precondition", undefined],
  [new SqlError.ConstraintError({ cause }), "precondition", undefined],
  [new SqlError.DeadlockError({ cause }), "unavailable", false],
  [new SqlError.SerializationError({ cause }), "unavailable", false],
  [new SqlError.LockTimeoutError({ cause }), "timeout", undefined],
  [new SqlError.StatementTimeoutError({ cause }), "timeout", undefined],
  [new SqlError.UnknownError({ cause }), "defect", undefined]
])("an error of effect/sql goes by its reason (%#)", (reason, expected, landed) => {
  const failure = Classify.error(new SqlError.SqlError({ reason }))
  expect([failure.reason, failure.landed]).toEqual([expected, landed])
})

it("the database's own code counts before that reason", () => {
  const reason = new SqlError.SqlSyntaxError({ cause: Object.assign(new Error("No table"), { code: "42P01" }) })
  expect(Classify.error(new SqlError.SqlError({ reason })).reason).toBe("not_found")
})

it("a directory that is not empty is a precondition", () => {
  const error = PlatformError.systemError({ _tag: "DirectoryNotEmpty", module: "FileSystem", method: "remove" })
  expect(Classify.error(error).reason).toBe("precondition")
})

it("a redacted parameter is masked, whatever its name", () => {
  const request = HttpClientRequest.get("http://127.0.0.1/", { urlParams: { who: Redacted.make("opensesame") } })
  const reason = new HttpClientError.TransportError({ request, description: "Not for opensesame" })
  expect(Classify.error(new HttpClientError.HttpClientError({ reason })).message).toContain("Not for [redacted]")
})
