/** Finds the rows that a spreadsheet has beside its data, which would otherwise become tasks. */
import { quote } from "../text.js"
import { BadItems, type File } from "./rows.js"

export interface Cells {
  readonly record: ReadonlyArray<string>
  readonly info: { readonly lines: number }
}

/** With any separators, and a sign, a currency or a percent sign. */
const isNumber = (cell: string): boolean => /\d/.test(cell) && !/[^\d\s.,'()%+\p{Sc}-]/u.test(cell)

const TOTAL = /^(?:(?:grand |sub-?)?totals?|sum|totale|totaal|summe|gesamt|ergebnis|итого|合計|合计) ?:?$/iu

const filled = ({ record }: Cells): ReadonlyArray<string> => record.filter((cell) => cell !== "")

/** As when two exports are joined. In one column, a value may well be the column's name. */
export const refuseHeaderAgain = ({ name }: File, header: Cells, row: Cells): void => {
  if (header.record.every((column, at) => column === (row.record[at] ?? "")) && filled(header).length > 1) {
    throw new BadItems(`Line ${row.info.lines} of ${name} repeats the header. Remove it.`)
  }
}

/** A first row that has only words, each above a column of numbers. */
export const refuseUnits = ({ name }: File, header: Cells, [first, ...below]: ReadonlyArray<Cells>): void => {
  const isUnit = (cell: string, at: number): boolean => {
    const column = below.flatMap(({ record }) => record[at] || [])
    return !isNumber(cell) && column.length > 0 && column.every(isNumber)
  }
  if (!first || filled(header).length < 2 || !first.record.every((cell, at) => cell === "" || isUnit(cell, at))) return
  throw new BadItems(
    `Line ${first.info.lines} of ${name}, with ${quote(filled(first).join(" "))} above numbers, looks like a row of ` +
      "units. Remove it, or if it is data, move it down."
  )
}

/** A last row that has a word for a total, and then only numbers. */
export const refuseTotals = ({ name }: File, last: Cells): void => {
  const [label = "", ...others] = filled(last)
  if (!TOTAL.test(label) || others.length === 0 || !others.every(isNumber)) return
  throw new BadItems(
    `Line ${last.info.lines} of ${name}, ${quote(label)}, looks like a row of totals. Remove it, or if it is data, ` +
      "move it up."
  )
}
