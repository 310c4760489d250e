/** The failures that the tables choose from. */
import type { Category } from "../../Failure.js"

/** A category and one of its reasons. */
export type Kind = readonly [category: Category, reason: string]

export const RATE_LIMITED: Kind = ["transient", "rate_limited"]
export const OVERLOADED: Kind = ["transient", "overloaded"]
export const TIMEOUT: Kind = ["transient", "timeout"]
export const UNAVAILABLE: Kind = ["transient", "unavailable"]
export const NOT_FOUND: Kind = ["permanent", "not_found"]
export const UNSUPPORTED: Kind = ["permanent", "unsupported"]
export const PRECONDITION: Kind = ["permanent", "precondition"]
export const INVALID: Kind = ["validation", "invalid_input"]
export const UNAUTHENTICATED: Kind = ["permission", "unauthenticated"]
export const FORBIDDEN: Kind = ["permission", "forbidden"]
export const QUOTA: Kind = ["permission", "quota_exhausted"]
export const REFUSED: Kind = ["business", "refused"]
export const RULE: Kind = ["business", "rule"]
export const OVERFLOW: Kind = ["budget", "context_overflow"]
export const NETWORK: Kind = ["transient", "network"]
export const INCOMPLETE: Kind = ["validation", "incomplete"]
export const INTERRUPTED: Kind = ["crash", "interrupted"]
