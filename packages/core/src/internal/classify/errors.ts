/** Errors that carry no response, by their code or their name. */
import { oneOf } from "./fields.js"
import type { Verdict } from "./verdict.js"

/** A pattern, and what an error that matches it is. */
export type Row = readonly [RegExp, Pick<Verdict, "kind" | "landed">]

/** The `code` of Node's and undici's errors. */
export const byCode: ReadonlyArray<Row> = [
  [
    oneOf("ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "EAI_FAIL", "EADDRNOTAVAIL"),
    { kind: ["transient", "network"], landed: false }
  ],
  [
    oneOf("UND_ERR_CONNECT_TIMEOUT", "ERR_SOCKET_CONNECTION_TIMEOUT"),
    { kind: ["transient", "timeout"], landed: false }
  ],
  [
    oneOf(
      "CERT_\\w+",
      "\\w*SELF_SIGNED_CERT\\w*",
      "UNABLE_TO_(?:VERIFY|GET)_\\w+",
      "ERR_TLS_CERT_\\w+",
      "ERR_SSL_WRONG_VERSION_NUMBER"
    ),
    { kind: ["permanent", "precondition"], landed: false }
  ],
  [oneOf("E(?:SOCKET)?TIMEDOUT", "UND_ERR_(?:HEADERS|BODY)_TIMEOUT"), { kind: ["transient", "timeout"] }],
  [
    oneOf(
      "ECONN(?:RESET|ABORTED)",
      "EPIPE",
      "EPROTO",
      "E(?:HOST|NET)(?:UNREACH|DOWN)",
      "UND_ERR_(?:SOCKET|CLOSED|RES_CONTENT_LENGTH_MISMATCH)",
      "ERR_STREAM_PREMATURE_CLOSE",
      "ERR_HTTP2_(?:STREAM_ERROR|SESSION_ERROR|GOAWAY_SESSION)",
      "HPE_\\w+"
    ),
    { kind: ["transient", "network"] }
  ],
  [
    oneOf("ERR_INVALID_(?:URL|PROTOCOL|CHAR|HTTP_TOKEN)", "UND_ERR_INVALID_ARG"),
    { kind: ["validation", "invalid_input"], landed: false }
  ],
  [oneOf("ENOENT", "ENOTDIR"), { kind: ["permanent", "not_found"] }],
  [oneOf("EEXIST", "ENOTEMPTY", "ENOSPC", "EDQUOT", "EROFS"), { kind: ["permanent", "precondition"] }],
  [oneOf("EISDIR", "ENAMETOOLONG"), { kind: ["validation", "invalid_input"] }],
  [oneOf("EACCES", "EPERM"), { kind: ["permission", "forbidden"] }],
  [oneOf("EBUSY", "EAGAIN", "EMFILE", "ENFILE"), { kind: ["transient", "unavailable"] }]
]

/** An error's `name`, class name, `_tag`, or `_tag` and `reason`. */
export const byName: ReadonlyArray<Row> = [
  [
    oneOf(
      "TimeoutError",
      "TimeoutException",
      "APIConnectionTimeoutError",
      "GatewayTimeoutError",
      "(?:System|Platform)Error/TimedOut"
    ),
    { kind: ["transient", "timeout"] }
  ],
  [oneOf("AbortError", "APIUserAbortError", "InterruptedException"), { kind: ["crash", "interrupted"] }],
  [
    oneOf("APIConnectionError", "(?:Http)?RequestError/Transport", "(?:HttpClient|Network)Error/TransportError"),
    { kind: ["transient", "network"] }
  ],
  // @effect/ai gives this for a stream that was cut, and drops the cause that would say so.
  [oneOf("HttpResponseError/Decode"), { kind: ["transient", "network"] }],
  [
    oneOf(
      "(?:Http)?RequestError/(?:Encode|InvalidUrl)",
      "(?:HttpClient|Network)Error/(?:Encode|InvalidUrl)Error",
      "(?:PlatformError/)?BadArgument",
      "MalformedInput",
      "AI_Invalid(?:Argument|Prompt|DataContent|MessageRole)Error",
      "AI_(?:MessageConversion|MissingToolResults|TooManyEmbeddingValuesForCall)Error"
    ),
    { kind: ["validation", "invalid_input"], landed: false }
  ],
  [oneOf("LengthFinishReasonError", "AI_NoObjectGeneratedError/length"), { kind: ["budget", "output_truncated"] }],
  [
    oneOf("ContentFilterFinishReasonError", "AI_NoObjectGeneratedError/content-filter"),
    { kind: ["business", "refused"] }
  ],
  [
    oneOf(
      "ResponseError/Decode",
      "HttpClientError/DecodeError",
      "MalformedOutput",
      "ParseError",
      "SchemaError",
      "AI_(?:JSONParse|TypeValidation|InvalidResponseData|InvalidStreamPart|NoObjectGenerated)Error",
      "AI_(?:NoSuchTool|InvalidToolInput|ToolCallRepair|ToolChoiceViolation)Error"
    ),
    { kind: ["validation", "invalid_output"] }
  ],
  [
    oneOf(
      "(?:Http)?ResponseError/EmptyBody",
      "HttpClientError/EmptyBodyError",
      "AI_EmptyResponseBodyError",
      "AI_No\\w+GeneratedError"
    ),
    { kind: ["validation", "no_result"] }
  ],
  [
    oneOf("AI_LoadAPIKeyError", "GatewayAuthenticationError", "CredentialsError"),
    { kind: ["permission", "unauthenticated"], landed: false }
  ],
  [oneOf("MaxTurnsExceededError"), { kind: ["budget", "turns"] }],
  [oneOf("ModelRefusalError", "(?:Tool)?(?:In|Out)putGuardrailTripwireTriggered"), { kind: ["business", "refused"] }],
  [oneOf("ModelBehaviorError", "InvalidTool(?:In|Out)putError"), { kind: ["validation", "invalid_output"] }],
  [oneOf("(?:Model|Tool|SandboxExec)TimeoutError"), { kind: ["transient", "timeout"] }],
  [oneOf("AgentsError/UserError"), { kind: ["permanent", "precondition"] }],
  [
    oneOf("AI_NoSuch(?:Model|Provider)Error", "(?:System|Platform)Error/NotFound"),
    { kind: ["permanent", "not_found"] }
  ],
  [oneOf("AI_Unsupported\\w+Error"), { kind: ["permanent", "unsupported"] }],
  [
    oneOf(
      "AI_LoadSettingError",
      "ConfigError",
      "(?:System|Platform)Error/(?:AlreadyExists|BadResource|DirectoryNotEmpty)"
    ),
    { kind: ["permanent", "precondition"] }
  ],
  [oneOf("(?:System|Platform)Error/PermissionDenied"), { kind: ["permission", "forbidden"] }],
  [oneOf("(?:System|Platform)Error/(?:Busy|WouldBlock)"), { kind: ["transient", "unavailable"] }],
  // The reasons of Effect 4's `effect/sql`, for a driver whose own code is in no table.
  [oneOf("SqlError/(?:Deadlock|Serialization)Error"), { kind: ["transient", "unavailable"], landed: false }],
  [oneOf("SqlError/AuthenticationError"), { kind: ["permission", "unauthenticated"] }],
  [oneOf("SqlError/AuthorizationError"), { kind: ["permission", "forbidden"] }],
  [oneOf("SqlError/SqlSyntaxError"), { kind: ["validation", "invalid_input"] }],
  [oneOf("SqlError/(?:UniqueViolation|ConstraintError)"), { kind: ["permanent", "precondition"] }],
  // The reasons of Effect 4's `effect/ai`.
  [oneOf("AiError/RateLimitError"), { kind: ["transient", "rate_limited"] }],
  [oneOf("AiError/InternalProviderError"), { kind: ["transient", "unavailable"] }],
  [oneOf("AiError/QuotaExhaustedError"), { kind: ["permission", "quota_exhausted"] }],
  [oneOf("AiError/AuthenticationError"), { kind: ["permission", "unauthenticated"] }],
  [oneOf("AiError/ContentPolicyError"), { kind: ["business", "refused"] }],
  [oneOf("AiError/UnsupportedSchemaError"), { kind: ["permanent", "unsupported"] }],
  [oneOf("AiError/Invalid(?:Request|UserInput)Error"), { kind: ["validation", "invalid_input"] }],
  [
    oneOf("AiError/(?:InvalidResponse|InvalidOutput|StructuredOutput|ToolNotFound|ToolParameterValidation)Error"),
    { kind: ["validation", "invalid_output"] }
  ]
]

/** A code or a class name that no table knows, but that says what it is. Node's own codes are about the program. */
export const byConvention: ReadonlyArray<Row> = [
  [oneOf("(?!ERR_)(?:[A-Z_]+_)?TIME(?:D_?)?OUT", "\\w+Timeout(?:Error|Exception)"), { kind: ["transient", "timeout"] }],
  [
    oneOf(
      "CONNECTION_(?:REFUSED|RESET|LOST|ENDED|ERROR)",
      "NETWORK_ERROR|ECONNECTION",
      "\\w*(?:Connection|Network)Error"
    ),
    { kind: ["transient", "network"] }
  ],
  [oneOf("RATE_LIMIT(?:ED|_EXCEEDED)", "TOO_MANY_REQUESTS"), { kind: ["transient", "rate_limited"] }],
  [
    oneOf("UNAUTH(?:ENTICATED|ORIZED)", "AUTHENTICATION_(?:FAILED|EXPIRED)"),
    { kind: ["permission", "unauthenticated"] }
  ],
  [oneOf("FORBIDDEN", "(?:PERMISSION|ACCESS)_DENIED"), { kind: ["permission", "forbidden"] }]
]

/** The start of the message, for errors that have nothing else to tell them by. */
export const byMessage: ReadonlyArray<Row> = [
  // A proxy that opens no tunnel has passed nothing on.
  [/^Proxy response \(40[17]\)/, { kind: ["permission", "unauthenticated"], landed: false }],
  [/^Proxy response \(403\)/, { kind: ["permission", "forbidden"], landed: false }],
  [/^Proxy response \((?:408|429|5\d\d)\)/, { kind: ["transient", "network"], landed: false }],
  [/^Proxy response \(\d+\)/, { kind: ["permanent", "precondition"], landed: false }],
  [
    /^(?:fetch failed|terminated|Failed to fetch|Load failed|NetworkError when attempting to fetch resource\.)$/,
    { kind: ["transient", "network"] }
  ],
  [
    /^(?:bad port|unknown scheme)$|^Request cannot be constructed from a URL that includes credentials/,
    { kind: ["validation", "invalid_input"], landed: false }
  ],
  // The providers of `effect/ai` give this for a stream that was cut, and drop the cause that would say so.
  [/^Invalid (?:output|response): Failed to decode response$/, { kind: ["transient", "network"] }],
  // What Effect 4's `runPromise` rejects with.
  [/^All fibers interrupted without error$/, { kind: ["crash", "interrupted"] }],
  // @openai/agents has one class for whatever a model does wrong.
  [/^Model (?:did not produce a final response|returned no final output)/, { kind: ["validation", "no_result"] }],
  [
    /^Chat Completions response terminated with finish_reason='length'|^OpenAI Responses .* state "response\.incomplete"/,
    { kind: ["budget", "output_truncated"] }
  ],
  [/^OpenAI Responses .* terminal state "(?:response\.)?(?:failed|error)"/, { kind: ["transient", "unavailable"] }],
  [/^redirect count exceeded$|^unexpected redirect$/, { kind: ["permanent", "precondition"] }],
  [
    /^(?:Missing credentials\. Please pass|Could not resolve authentication method)/,
    { kind: ["permission", "unauthenticated"], landed: false }
  ]
]
