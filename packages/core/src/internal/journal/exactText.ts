/** An input as text that tells it from other inputs. A store keeps its hash, so what it gives must not change. */
import * as Predicate from "effect/Predicate"
import { toTextWith } from "../text/text.js"

/** What the built-in objects that JSON shows as `{}` hold. They go by name, since Node loads some only when used. */
const contents: Readonly<Record<string, (value: never) => unknown>> = {
  "[object ArrayBuffer]": (buffer: ArrayBuffer) => new Uint8Array(buffer),
  "[object DataView]": (view: DataView) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength),
  "[object Headers]": (headers: Iterable<unknown>) => [...headers],
  "[object FormData]": (form: Iterable<unknown>) => [...form],
  "[object Request]": ({ method, url, headers }: Record<string, unknown>) => ({ method, url, headers }),
  "[object Blob]": ({ type, size }: Record<string, unknown>) => ({ type, size }),
  "[object File]": ({ name, type, size }: Record<string, unknown>) => ({ name, type, size })
}

const contentsOf = (value: object): unknown => contents[Object.prototype.toString.call(value)]?.(value as never) // By its name.

const SECOND = 1_000_000_000n

/** Given Effect 4's JSON for a `Result` or a fine `Duration`, gives Effect 3's, so that either can resume a run. */
const asOnEffect3 = (json: object): unknown => {
  if (!Predicate.hasProperty(json, "_id") || Object.keys(json).length !== 3) return undefined
  const { _id, _tag, nanos }: Readonly<Record<string, unknown>> = json
  if (_id === "Result" && _tag === "Success" && "success" in json)
    return { _id: "Either", _tag: "Right", right: json.success }
  if (_id === "Result" && _tag === "Failure" && "failure" in json)
    return { _id: "Either", _tag: "Left", left: json.failure }
  if (_id !== "Duration" || typeof nanos !== "string" || !/^\d+$/.test(nanos)) return undefined
  return { _id, _tag, hrtime: [Number(BigInt(nanos) / SECOND), Number(BigInt(nanos) % SECOND)] }
}

/** Nothing is masked. */
export const exactText = (input: unknown): string =>
  toTextWith(input, (value) => contentsOf(value) ?? asOnEffect3(value))
