/** The `delegate` tool of `@effect/ai`. Each line of Effect has its own version of this file. */
import * as Tool from "@effect/ai/Tool"
import * as Schema from "effect/Schema"

export type DelegateTool = Tool.Tool<
  "delegate",
  {
    readonly parameters: Schema.Struct<{ readonly tasks: typeof Schema.Unknown }>
    readonly success: typeof Schema.String
    readonly failure: typeof Schema.Never
    readonly failureMode: "error"
  }
>

/** The model is shown the real schema, and the arguments reach the handler unchecked. */
export const delegateTool = (description: string, parameters: Readonly<Record<string, unknown>>): DelegateTool => {
  const { tasks: jsonSchema } = parameters["properties"] as { readonly tasks: object }
  const tasks: typeof Schema.Unknown = Schema.Unknown.annotations({ jsonSchema })
  return Tool.make("delegate", { description, parameters: { tasks }, success: Schema.String })
}
