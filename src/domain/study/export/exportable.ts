import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import * as Struct from "effect/Struct"
import type { BackendSpec, LocalSpec, RemoteSpec } from "../file/BackendSpec.js"

const namesAKey = /^(key|code|sig|auth|authorization)$|-key$|(api|access).?key|token$|secret|passw|cookie|signature/i

/** The name of a query's parameter, a header or a field that looks like a key, where its value is written out. */
const writtenKey = (spec: Exclude<RemoteSpec, { readonly backend: "command" }>): string | undefined => {
  const address = spec.backend === "http" ? spec.url : spec.base_url
  const fields = spec.backend === "http" ? [spec.headers, spec.body] : ["request" in spec && spec.request]
  return [...new URLSearchParams(address?.split("?")[1]), ...fields.filter(Predicate.isRecord).flatMap(Object.entries)]
    .filter(([, value]) => typeof value === "string" && !/\$\{|\{\{/.test(value))
    .find(([name]) => namesAKey.test(name))?.[0]
}

/** A candidate's settings as an exported file holds them. A `Left` says why it can't be exported. */
export const exportable = (spec: BackendSpec): Either.Either<LocalSpec | RemoteSpec, string> => {
  switch (spec.backend) {
    case "column":
      return Either.left("a column of logged answers can't classify a new row")
    case "router":
      return Either.left("the router needs no export: use turnout route")
    case "command":
      return Either.left("a command is your own program, which only study run starts: ship that program")
    case "local":
      return Either.right({ backend: "local" })
    default: {
      const key = writtenKey(spec)
      if (key !== undefined) return Either.left(`${key} looks like a key, and an exported file may hold none`)
      return Either.right("prompt" in spec ? Struct.omit(spec, "prompt") : spec)
    }
  }
}
