/** A session's tools, which are listed again after the server says that they have changed. */
import type { ListToolsResult, Tool } from "@modelcontextprotocol/sdk/types.js"
import * as Failure from "@understudy/core/Failure"
import * as Effect from "effect/Effect"

type Listing = Effect.Effect<ReadonlyArray<Tool>, Failure.Failure>

export interface ToolList {
  readonly all: Listing
  /** A missing tool is not `not_found`, which would be an answer about the input. */
  readonly find: (name: string) => Effect.Effect<Tool, Failure.Failure>
  readonly markChanged: () => void
}

const MAX_PAGES = 100

/** Every page of the list. */
export const pages = (page: (cursor: string | undefined) => Effect.Effect<ListToolsResult, Failure.Failure>): Listing =>
  Effect.gen(function* () {
    let tools: ReadonlyArray<Tool> = []
    let cursor: string | undefined
    for (let count = 0; count < MAX_PAGES; count++) {
      const next = yield* page(cursor)
      tools = tools.concat(next.tools)
      cursor = next.nextCursor
      if (!cursor) return tools
    }
    const message = `Its list of tools goes on for more than ${MAX_PAGES} pages`
    return yield* new Failure.ValidationError({ reason: "invalid_output", message })
  })

export const make = (list: Listing): ToolList => {
  const oneAtATime = Effect.unsafeMakeSemaphore(1).withPermits(1)
  let changes = 0
  let known: { readonly tools: ReadonlyArray<Tool>; readonly changes: number } | undefined
  const markChanged = (): void => void changes++

  const all: Listing = Effect.suspend(() => {
    const needed = changes
    const listIfOlder = Effect.suspend(() => {
      if (known && known.changes >= needed) return Effect.succeed(known.tools)
      // A change that is announced during the listing may not be in it.
      const before = changes
      return Effect.tap(list, (tools) => Effect.sync(() => (known = { tools, changes: before })))
    })
    return oneAtATime(listIfOlder)
  })

  const find: ToolList["find"] = (name) =>
    Effect.gen(function* () {
      const isIt = (tool: Tool): boolean => tool.name === name
      const listed = (yield* all).find(isIt)
      if (listed) return listed
      // A server without sessions has no way to announce a new tool.
      markChanged()
      const tools = yield* all
      const added = tools.find(isIt)
      if (added) return added
      const names = tools.map((tool) => tool.name).join(", ")
      const message = `The MCP server has no tool ${JSON.stringify(name)}. It has: ${names || "none"}`
      return yield* new Failure.PermanentError({ reason: "precondition", message })
    })

  return { all, find, markChanged }
}
