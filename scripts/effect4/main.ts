/** `npm run generate:effect4` */
import { generate } from "./generate.js"

generate()
