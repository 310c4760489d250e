/** The schedules of faults that a search tries. */
import * as Arr from "effect/Array"
import { type Step, stepAt, succeed } from "../script/parse.js"
import type { Faults } from "./verdict.js"
import { type Call, type Scripts, siteOf } from "./world.js"

/** The call at a site, counted from 0. */
export type Place = readonly [site: string, index: number]

/** A schedule that has been tried, and where one more fault could go. */
export interface Tried {
  readonly scripts: Scripts
  readonly open: ReadonlyArray<Place>
}

/** The calls of a run that came to their source and met no fault. A fault can bring new calls about, or remove some. */
export const openPlaces = (scripts: Scripts, calls: ReadonlyArray<Call>): ReadonlyArray<Place> => {
  const made = new Map<string, number>()
  return calls.flatMap((call): ReadonlyArray<Place> => {
    if (!call.reached) return []
    const site = siteOf(call)
    const index = made.get(site) ?? 0
    made.set(site, index + 1)
    return stepAt(scripts.get(site) ?? [], index) === succeed ? [[site, index]] : []
  })
}

const entriesOf = (scripts: Scripts): ReadonlyArray<readonly [site: string, script: string]> =>
  [...scripts]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([site, steps]) => [site, steps.map(({ text }) => text).join(", ")])

export const toFaults = (scripts: Scripts): Faults => Object.fromEntries(entriesOf(scripts))

/** Every schedule with one fault more than one of `tried`, once. */
export function* extensions(tried: ReadonlyArray<Tried>, faults: ReadonlyArray<Step>): Generator<Scripts> {
  const seen = new Set<string>()
  for (const { scripts, open } of tried) {
    for (const fault of faults) {
      for (const [site, index] of open) {
        const steps = scripts.get(site) ?? []
        if (fault.forever && index < steps.length) continue
        const length = Math.max(steps.length, index + 1)
        const changed = Arr.makeBy(length, (at) => (at === index ? fault : stepAt(steps, at)))
        const extended = new Map(scripts).set(site, changed)
        const key = JSON.stringify(entriesOf(extended))
        if (!seen.has(key)) yield extended
        seen.add(key)
      }
    }
  }
}
