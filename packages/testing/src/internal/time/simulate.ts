/** Runs an effect on virtual time, which jumps to the next sleeper whenever no fiber can go on. */
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import { cancel, start } from "../runtime.js"
import type { VirtualClock } from "./clock.js"
import type { Patience } from "./patience.js"
import { SteppedScheduler } from "./scheduler.js"
import type { Shuffle } from "./shuffle.js"

/** `stuck`: nothing could wake it. `endless`: it kept going past a limit. */
export type Ending<A> =
  | { readonly _tag: "ended"; readonly exit: Exit.Exit<A, unknown>; readonly unfinished: number }
  | { readonly _tag: "stuck" | "endless" }

/** The clock, the seeds and the callbacks of one run. */
export interface Settings {
  readonly clock: VirtualClock
  readonly seed: number
  /** Without it, fibers run in Effect's own order. */
  readonly shuffle: Shuffle | undefined
  readonly patience: Patience
  /** Whether an injected fault, such as a hang or a backoff, explains why no fiber can go on for this long. */
  readonly explains: (jump: number) => boolean
  /** Called when the effect has ended or been given up on, before what is left of it is interrupted. */
  readonly onEnd: () => void
}

/** A turn of the event loop counts as this many operations, so that a run may make 10,000 jumps of the clock. */
const TURN = 300

/** One run may spend this many times the patience on real work. */
const MAX_REAL_WAITS = 10

/** The operations that interrupted fibers get for cleaning up. */
const CLEAN_UP = 100_000

/** Runs fibers, waits for real work and moves the clock, until the effect has ended or is given up on. */
const drive = async (
  scheduler: SteppedScheduler,
  { clock, shuffle, patience, explains }: Settings,
  hasEnded: () => boolean,
  signal: AbortSignal
): Promise<"ended" | "stuck" | "endless"> => {
  let waited = 0
  while (!scheduler.isOverLimit && !signal.aborted && waited <= patience.limit * MAX_REAL_WAITS) {
    scheduler.drain()
    if (hasEnded() && scheduler.unfinished.length === 0) return "ended"
    scheduler.charge(TURN)
    if (await scheduler.awaitTask(0)) continue

    const jump = clock.untilNext
    // Fibers that are still being interrupted may finish at this same time. Any that need longer count as left running.
    if (hasEnded() && jump > 0) return "ended"
    const isExplained = explains(jump)
    const wait = patience.before(jump, isExplained)
    const since = performance.now()
    if (wait > 0 && (await scheduler.awaitTask(wait))) {
      const taken = performance.now() - since
      patience.woken(taken)
      waited += taken
    } else if (jump === Infinity) {
      return "stuck"
    } else {
      patience.notWoken(jump, isExplained)
      clock.advance(shuffle)
    }
  }
  return "endless"
}

/**
 * Interrupts the fibers that are left and lets their finalizers run, so that one run leaves no lock or permit taken for
 * the next.
 */
const cleanUp = async (scheduler: SteppedScheduler, clock: VirtualClock): Promise<void> => {
  scheduler.allow(CLEAN_UP)
  while (!scheduler.isOverLimit) {
    for (const fiber of scheduler.unfinished) cancel(fiber)
    scheduler.drain()
    if (scheduler.unfinished.length === 0) return
    scheduler.charge(TURN)
    if (await scheduler.awaitTask(0)) continue
    if (clock.untilNext === Infinity) return
    clock.advance()
  }
}

/** The effect sees the caller's services, but a clock, a scheduler and a seeded `Random` of its own. */
export const simulate = <A, R>(
  effect: Effect.Effect<A, unknown, R>,
  settings: Settings
): Effect.Effect<Ending<A>, never, R> =>
  Effect.flatMap(Effect.runtime<R>(), (runtime) =>
    Effect.promise(async (signal) => {
      const scheduler = new SteppedScheduler(settings.shuffle)
      const controls = { time: settings.clock, steps: scheduler, seed: settings.seed }
      const fiber = start(Effect.interruptible(Effect.exit(effect)), runtime, controls)
      const how = await drive(scheduler, settings, () => Boolean(fiber.unsafePoll()), signal)
      const exit = fiber.unsafePoll()
      const ending: Ending<A> = exit
        ? { _tag: "ended", exit: Exit.flatten(exit), unfinished: scheduler.unfinished.length }
        : { _tag: how === "stuck" ? how : "endless" }
      settings.onEnd()
      await cleanUp(scheduler, settings.clock)
      return ending
    })
  )
