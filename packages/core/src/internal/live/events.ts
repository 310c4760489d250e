/** What models say and do, as it happens. Each event is plain JSON. */

interface OfTask<Tag extends string> {
  readonly _tag: Tag
  /** The task's key, as `parent/child` if it is nested. */
  readonly key: string
  readonly subagent: string
}

/**
 * The next piece of a turn's text.
 *
 * @experimental
 */
export interface Text extends OfTask<"Text"> {
  /** The same for all the pieces of a turn, and for no other turn that this listener hears. */
  readonly turn: number
  readonly text: string
}

/**
 * A turn's text does not stand: the turn broke off, or its answer was not accepted. Take it off the screen.
 *
 * @experimental
 */
export interface Discarded extends OfTask<"Discarded"> {
  readonly turn: number
  readonly reason: string
}

/**
 * A model has called a tool.
 *
 * @experimental
 */
export interface ToolCall extends OfTask<"ToolCall"> {
  /** Tells the call from the task's others. */
  readonly id: string
  readonly name: string
  /** JSON text, unless the model made a mistake or it was cut. */
  readonly arguments: string
}

/**
 * A call has ended.
 *
 * @experimental
 */
export interface ToolResult extends OfTask<"ToolResult"> {
  readonly id: string
  readonly name: string
  readonly text: string
  readonly isError: boolean
}

/**
 * What a listener hears.
 *
 * @experimental
 */
export type LiveEvent = Text | Discarded | ToolCall | ToolResult
