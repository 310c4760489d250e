/** Agents' `services.ts` on Effect 4, where a context also holds what Effect 3 keeps on the fiber. */
import { Clock } from "effect/Clock"
import { ConfigProvider } from "effect/ConfigProvider"
import { Console } from "effect/Console"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { CurrentMetricAttributes, MetricRegistry } from "effect/Metric"
import { Random } from "effect/Random"
import * as References from "effect/References"
import { Scheduler } from "effect/Scheduler"
import { Supervisor } from "effect/Supervisor"
import { Tracer } from "effect/Tracer"

const SETTINGS: ReadonlySet<string> = new Set(
  [
    ...[Clock, ConfigProvider, Console, CurrentMetricAttributes, MetricRegistry, Random, Scheduler, Supervisor, Tracer],
    ...Object.values(References)
  ].map(({ key }) => key)
)

/** The references in which core and testing carry a fiber's own values, its attempt among them. */
const FIBER_VALUES = /^@understudy\/\w+\/Fiber/

const isService = ([key]: readonly [string, unknown]): boolean => !SETTINGS.has(key) && !FIBER_VALUES.test(key)

/** The services to provide to later work. The clock, the logger and the attempt stay those of whoever runs it. */
export const currentServices = <R>(): Effect.Effect<Context.Context<R>, never, R> =>
  Effect.map(Effect.context<R>(), ({ mapUnsafe }) => Context.makeUnsafe(new Map([...mapUnsafe].filter(isService))))
