/** The words for failures. */
import type { Category } from "@understudy/core/Failure"

/** The known reasons, each of which is a word of the script language. */
export const reasons: Readonly<Record<Category, ReadonlyArray<string>>> = {
  transient: ["unavailable", "rate_limited", "overloaded", "network", "timeout", "circuit_open"],
  permanent: ["not_found", "unsupported", "precondition", "dependency"],
  validation: ["invalid_input", "invalid_output", "no_result", "ungrounded", "incomplete"],
  permission: ["unauthenticated", "forbidden", "quota_exhausted"],
  business: ["rule", "refused"],
  budget: ["tokens", "context_overflow", "output_truncated", "turns", "cost", "loop", "deadline", "depth"],
  crash: ["defect", "exit", "interrupted"]
}

// `Object.keys` forgets the keys' type.
export const categories = Object.keys(reasons) as ReadonlyArray<Category>
