// Effect 4 has no such generator. Effect 3's gives the simulation the same scenario for a seed on both lines.
export { PCGRandom } from "../../node_modules/effect/dist/esm/Utils.js"
