/** `understudy init`. */
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Path from "node:path"
import * as Yaml from "yaml"
import type { Exit } from "../exit.js"
import * as Files from "../files.js"
import { type Host, print } from "../host.js"
import { schemaPath } from "../package.js"
import { json, line } from "../text.js"

/** It needs only Node, which whoever runs the command has. */
const starter = `
# Agents do the work. These three are small commands, so the plan needs no network and no key.
agents:
  catalogue:
    type: command
    description: Gives the price of an item. It does not know gin.
    command:
      - node
      - -e
      - "console.log({ tea: 4.5 }[process.argv[1]] ?? process.exit(1))"
      - --
      - "{input}"
    timeout: 30s
  mirror:
    type: command
    description: Gives the price of an item from a second list.
    command: [node, -e, "console.log({ tea: 4.5, gin: 21 }[process.argv[1]] ?? process.exit(1))", --, "{input}"]
  shout:
    type: command
    description: Repeats its input in capitals.
    command: [node, -e, "console.log(process.argv[1].toUpperCase())", --, "{input}"]

  # A service, and a model that can use it:
  # prices: { type: http, url: "https://example.com/price/{input}", timeout: 5s }
  # scout: { type: model, api: anthropic, model: MODEL_NAME, apiKeyEnv: ANTHROPIC_API_KEY, tools: [prices] }

# Tasks run side by side. The catalogue fails on gin, so the mirror takes that task over.
tasks:
  tea: { agent: catalogue, input: tea, fallbacks: [mirror], expects: the price of tea }
  gin: { agent: catalogue, input: gin, fallbacks: [mirror], expects: the price of gin }
  sign: { agent: shout, input: "Tea {tea}, gin {gin}", after: [tea, gin] }
`

export const init = (args: { readonly file: Option.Option<string> }): Effect.Effect<void, Exit, Host> =>
  Effect.gen(function* () {
    const file = Option.getOrElse(args.file, () => "plan.yaml")
    const folder = Path.dirname(yield* Files.resolve(file))
    const $schema = encodeURI(Path.relative(folder, schemaPath).replaceAll(Path.sep, "/"))
    const text = /\.json$/i.test(file)
      ? json({ $schema, ...(Yaml.parse(starter) as object) }) // The starter is a mapping.
      : `# yaml-language-server: $schema=${$schema}\n${starter}`
    yield* Files.create(file, text)
    yield* print(`${line(`Wrote ${file}. Run it with: understudy run ${file}`)}\n`)
  })
