/** Finds the signs that a successful response is only a part of what was asked for. */
import type { HttpClientResponse } from "@effect/platform/HttpClientResponse"
import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import { field } from "../json.js"

/** What a response says of the rest. */
export interface Rest {
  /** The sign, in words for the report. */
  readonly sign: string
  readonly next?: URL | undefined
  /** The number of the last page, if a link gives it. */
  readonly lastPage?: number | undefined
}

/** A link and its parameters, in whose quoted values a comma or a `<` is only text. */
const LINK = /<([^<>]*)>((?:"(?:[^"\\]|\\.)*"|[^",<])*)/g
const PARAMETER = /;\s*([\w*-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s;]*))/g

const linked = (header: string, relation: string): string | undefined =>
  [...header.matchAll(LINK)].find(([, , parameters = ""]) => {
    const rel = [...parameters.matchAll(PARAMETER)].find(([, name]) => name?.toLowerCase() === "rel")
    return (rel?.[2] ?? rel?.[3] ?? "").toLowerCase().split(/\s+/).includes(relation)
  })?.[1]

/** Where JSON holds the URL of a next page: Django, OData, Azure, JSON:API, HAL, Meta, Zendesk, Laravel, Salesforce. */
const linkFields: ReadonlyArray<ReadonlyArray<string>> = [
  ["next"],
  ["@odata.nextLink"],
  ["nextLink"],
  ["links", "next"],
  ["links", "next", "href"],
  ["_links", "next", "href"],
  ["paging", "next"],
  ["next_page"],
  ["next_page_url"],
  ["nextRecordsUrl"]
]

/** Fields that say that there is more, but not where: only the service's own manual says how to send a cursor back. */
const cursorFields: ReadonlyArray<ReadonlyArray<string>> = [
  ["has_more"],
  ["hasMore"],
  ["nextPageToken"],
  ["next_page_token"],
  ["NextToken"],
  ["next_cursor"],
  ["nextCursor"],
  ["response_metadata", "next_cursor"]
]

const at = (data: unknown, path: ReadonlyArray<string>): unknown => path.reduce<unknown>(field, data)

const isLink = (value: unknown): value is string =>
  Predicate.isString(value) && /^(?:https?:\/\/|[/?])\S\S*$/.test(value)

const mayHaveSign = /"[^"]{0,10}(?:next|has_?more)/i

const dataOf = (text: string): unknown =>
  /^\s*\{/.test(text) && mayHaveSign.test(text)
    ? Either.getOrUndefined(Either.try((): unknown => JSON.parse(text)))
    : undefined

/** A range that starts late is a part too, unless the earlier pages have been read. */
const ofRange = (range = "", hasEarlierPages: boolean): Rest | undefined => {
  const [shown, first, last, total] = /(?:[a-z]{1,20} )?(\d+)-(\d+)\/(\d+|\*)/i.exec(range) ?? []
  if ((first === "0" || hasEarlierPages) && Number(last) + 1 >= Number(total)) return undefined
  return { sign: `The status was 206${shown ? `, for ${shown}` : ""}` }
}

export const restOf = (
  { status, headers, request }: HttpClientResponse,
  text: string,
  hasEarlierPages: boolean
): Rest | undefined => {
  const resolve = (link: string | undefined): URL | undefined =>
    link !== undefined && URL.canParse(link, request.url) ? new URL(link, request.url) : undefined
  const { link: header = "" } = headers
  const data = dataOf(text)
  const link = linked(header, "next") ?? linkFields.map((path) => at(data, path)).find(isLink)
  // Some services give a link on the last page too.
  const isLast = at(data, ["has_more"]) === false || at(data, ["hasMore"]) === false
  if (link !== undefined && !isLast) {
    const lastPage = Number(resolve(linked(header, "last"))?.searchParams.get("page"))
    return {
      sign: "It links to a next page",
      next: resolve(link),
      lastPage: Number.isSafeInteger(lastPage) ? lastPage : undefined
    }
  }
  const cursor = isLast ? undefined : cursorFields.find((path) => at(data, path))
  if (cursor) return { sign: `Its field ${cursor.join(".")} says that there is more` }
  return status === 206 ? ofRange(headers["content-range"], hasEarlierPages) : undefined
}
