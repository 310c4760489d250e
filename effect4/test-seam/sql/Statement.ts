import * as Effect from "effect/Effect"
import * as Statement from "effect/sql/Statement"

export * from "effect/sql/Statement"

export const withTransformer = (transformer: Statement.Transformer) =>
  Effect.provideService(Statement.CurrentTransformer, transformer)
