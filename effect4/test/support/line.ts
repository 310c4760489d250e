/** The major version of Effect that the tests are running on. */
export const line = 4 as 3 | 4
