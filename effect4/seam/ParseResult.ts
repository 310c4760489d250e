import type * as Schema from "effect/Schema"
import * as SchemaIssue from "effect/SchemaIssue"

// Effect 3's own versions of these only skip the fiber for a result that is ready.
export { catchEager as orElse, mapErrorEager as mapError } from "effect/Effect"
export { isSchemaError as isParseError, type SchemaError as ParseError } from "effect/Schema"
export { decodeUnknownEffect as decodeUnknown } from "effect/SchemaParser"

interface Problem {
  readonly message: string
  readonly path: ReadonlyArray<PropertyKey>
}

const format = SchemaIssue.makeFormatterStandardSchemaV1()

const formatIssueSync = (issue: SchemaIssue.Issue): Array<Problem> =>
  format(issue).issues.map(({ message, path = [] }) => ({
    message,
    path: path.map((step) => (typeof step === "object" ? step.key : step))
  }))

export const ArrayFormatter = {
  formatIssueSync,
  formatErrorSync: (error: Schema.SchemaError): Array<Problem> => formatIssueSync(error.issue)
}
