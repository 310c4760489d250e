import type * as Schema from "effect/Schema"
import * as Workflow from "effect/workflow/Workflow"

export const make = <const Name extends string, Fields extends Schema.Struct.Fields>({
  name,
  ...options
}: { readonly name: Name } & Parameters<typeof Workflow.make<Name, Fields>>[1]): ReturnType<
  typeof Workflow.make<Name, Fields>
> => Workflow.make<Name, Fields>(name, options)
