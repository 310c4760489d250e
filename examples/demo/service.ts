/** A service that answers questions about the checkout, and breaks in the ways that real ones do. */
import { Effect, type Scope } from "effect"
import { readdirSync, readFileSync } from "node:fs"
import type { ServerResponse } from "node:http"
import { join } from "node:path"
import { serve } from "../loopback.js"

export const root: string = join(import.meta.dirname, "../..")

export const packages: ReadonlyArray<string> = ["core", "agents", "testing", "durable", "cli"]

const json = (response: ServerResponse, status: number, body: unknown): void =>
  void response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body))

const modulesOf = (name: string): number =>
  readdirSync(join(root, "packages", name, "src")).filter((file) => /^[A-Z]\w*\.ts$/.test(file)).length

export const start: Effect.Effect<string, never, Scope.Scope> = Effect.suspend(() => {
  let isWarm = false

  const routes: Record<string, (response: ServerResponse, name: string) => void> = {
    // A 503 that clears.
    manifest: (response, name) => {
      if (isWarm) response.end(readFileSync(join(root, "packages", name, "package.json")))
      else json(response, 503, { error: "Starting up" })
      isWarm = true
    },
    // A 403.
    advisories: (response) => json(response, 403, { error: "This account may not read advisories" }),
    // A hang.
    licence: () => undefined,
    // A crash part-way: the connection dies in the middle of the fourth answer, every time.
    modules: (response, name) => {
      if (name === packages[3]) response.write('{"package":', () => response.destroy())
      else json(response, 200, { package: name, modules: modulesOf(name) })
    },
    // An outage.
    writer: (response) => json(response, 529, { error: "Overloaded" })
  }

  return serve((request, response) => {
    const [, route = "", name = ""] = (request.url ?? "").split("/")
    if (Object.hasOwn(routes, route) && (name === "" || packages.includes(name))) routes[route]?.(response, name)
    else json(response, 404, { error: "Not found" })
  })
})
