import * as Either from "effect/Either"
import * as Struct from "effect/Struct"
import type { BackendSpec, LocalSpec, RemoteSpec } from "../file/BackendSpec.js"

const namesASecret = /key|token|secret|passw|auth|sig|^code$/i

/** The name of a parameter in an address's query that looks like a key. */
const keyInQuery = (address: string | undefined): string | undefined =>
  [...new URLSearchParams(address?.split("?")[1]).keys()].find((name) => namesASecret.test(name))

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
      const key = keyInQuery(spec.backend === "http" ? spec.url : spec.base_url)
      if (key !== undefined) return Either.left(`its address has a key (${key}), and an exported file may hold none`)
      return Either.right("prompt" in spec ? Struct.omit(spec, "prompt") : spec)
    }
  }
}
