export * from "@effect/platform-node/NodeHttpClient"
export { layerNodeHttp as layer } from "@effect/platform-node/NodeHttpClient"
