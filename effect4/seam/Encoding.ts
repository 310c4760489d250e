export { decode as decodeBase64, encode as encodeBase64 } from "effect/encoding/Base64"
export { encode as encodeHex } from "effect/encoding/Hex"
