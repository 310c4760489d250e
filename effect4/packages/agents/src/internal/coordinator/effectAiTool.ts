/** Agents' `effectAiTool.ts` on Effect 4: the `delegate` tool of `effect/ai`. */
import * as Tool from "effect/ai/Tool"
import * as Schema from "effect/Schema"

export type DelegateTool = Tool.Tool<
  "delegate",
  {
    readonly parameters: typeof Schema.Unknown
    readonly success: typeof Schema.String
    readonly failure: typeof Schema.Never
    readonly failureMode: "error"
  }
>

/**
 * The model is shown the real schema, and the arguments reach the handler unchecked. Providers ask for strict mode
 * unless told otherwise, and it allows no optional field.
 */
export const delegateTool = (description: string, parameters: Readonly<Record<string, unknown>>): DelegateTool =>
  Tool.dynamic("delegate", { description, parameters, success: Schema.String }).annotate(Tool.Strict, false)
