export { layer, type NodeServices as NodeContext } from "@effect/platform-node/NodeServices"
