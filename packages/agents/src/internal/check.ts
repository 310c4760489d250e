/** Checks of options. Each throws an error that names the function, the option and the fix. */

export const reject = (where: string, problem: string): never => {
  throw new TypeError(`${where}: ${problem}`)
}

export const count = <N extends number | undefined>(where: string, name: string, value: N, least = 1): N =>
  value === undefined || (Number.isSafeInteger(value) && value >= least)
    ? value
    : reject(where, `${name} must be a whole number of at least ${least}, but is ${String(value)}`)

export const distinct = (where: string, what: string, names: ReadonlyArray<string>): void => {
  const repeated = names.find((name, index) => names.indexOf(name) !== index)
  if (repeated !== undefined) reject(where, `two ${what} are named ${JSON.stringify(repeated)}`)
}

/** The text "false" would count as a write, and a misspelt "idempotent" would go unnoticed. */
export const writes = (where: string, value: boolean | "idempotent" | undefined): void => {
  if (![undefined, true, false, "idempotent"].includes(value))
    reject(where, `writes must be true, false or "idempotent"`)
}
