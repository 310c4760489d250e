/** The text of a credential, for the places that must send or mask it. */
import type { Secret } from "@understudy/core/Redact"
import * as Redacted from "effect/Redacted"

export const reveal = (secret: Secret): string => (Redacted.isRedacted(secret) ? Redacted.value(secret) : secret)
