/** Which servers to try, and how to encrypt, by libpq's rules. */
import * as Either from "effect/Either"
import type { Parameters } from "./parameters.js"

/** From the weakest to the strictest. */
const sslModes = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"] as const
export type SslMode = (typeof sslModes)[number]

const sessionKinds = ["any", "read-write", "read-only", "primary", "standby", "prefer-standby"] as const
export type SessionKind = (typeof sessionKinds)[number]

export interface Server {
  /** The name that its certificate must have. */
  readonly host: string
  /** Where to connect: the host, its `hostaddr`, or a socket's folder. */
  readonly address: string
  readonly port: number
  /** Whether to encrypt, for each try in turn. */
  readonly tries: ReadonlyArray<boolean>
}

export interface ConnectionPlan {
  readonly servers: ReadonlyArray<Server>
  readonly sslMode: SslMode
  readonly sessionKind: SessionKind
}

const oneOf = <A extends string>(keyword: string, value: string, known: ReadonlyArray<A>): Either.Either<A, string> =>
  Either.fromNullable(
    known.find((name) => name === value),
    () => `${keyword} must be one of ${known.join(", ")}`,
  )

/** Other drivers' words for a mode. */
const asMode = (word: string): string =>
  word
    .toLowerCase()
    .replace(/^(true|1|on|yes|no-verify)$/, "require")
    .replace(/^(false|0|off|no)$/, "disable")

const strictest = (modes: ReadonlyArray<SslMode>): SslMode | undefined =>
  sslModes.findLast((mode) => modes.includes(mode))

/** The first source that states a mode decides. Where it states two, the stricter holds. */
const sslModeOf = (sources: ReadonlyArray<Parameters>, all: Parameters): Either.Either<SslMode, string> =>
  Either.gen(function* () {
    const stated = (source: Parameters): ReadonlyArray<string> =>
      [source.get("sslmode"), source.get("ssl"), source.get("requiressl") === "1" ? "require" : undefined].filter(
        (word) => word !== undefined,
      )
    const words = sources.map(stated).find(({ length }) => length > 0) ?? []
    const asked = strictest(yield* Either.all(words.map((word) => oneOf("sslmode", asMode(word), sslModes))))
    const needsTls = all.get("channel_binding") === "require" || all.get("sslnegotiation") === "direct"
    // Anyone can get a certificate from a public authority, so only the name in it proves something.
    if (all.get("sslrootcert") === "system") return "verify-full"
    return strictest([asked ?? "prefer", needsTls ? "require" : "disable"]) ?? "prefer"
  })

const tries: Partial<Record<SslMode, ReadonlyArray<boolean>>> = {
  disable: [false],
  allow: [false, true],
  prefer: [true, false],
}

/** The parameters of all sources, of which the earlier overrule the later. */
export const merged = (sources: ReadonlyArray<Parameters>): Parameters =>
  new Map(sources.toReversed().flatMap((source) => [...source]))

/** `localHost` gives the host for a port, where none is named. */
export const connectionPlan = (
  sources: ReadonlyArray<Parameters>,
  localHost: (port: number) => string,
): Either.Either<ConnectionPlan, string> =>
  Either.gen(function* () {
    const all = merged(sources)
    if (all.get("gssencmode") === "require") {
      return yield* Either.left("GSSAPI encryption is not supported. Use sslmode=require in its place")
    }
    const sslMode = yield* sslModeOf(sources, all)
    const sessionKind = yield* oneOf("target_session_attrs", all.get("target_session_attrs") ?? "any", sessionKinds)
    const list = (keyword: string): ReadonlyArray<string> => (all.get(keyword) ?? "").split(",")
    const [hosts, addresses, ports] = [list("host"), list("hostaddr"), list("port")]
    const length = Math.max(hosts.length, addresses.length)
    if ((ports.length > 1 && ports.length !== length) || !ports.every((port) => /^\d*$/.test(port) && +port < 65_536)) {
      return yield* Either.left("expected one port number, or one for each host")
    }
    const servers = Array.from({ length }, (_, at): Server => {
      const port = Number(ports[ports.length > 1 ? at : 0] || 5432)
      const host = hosts[at] || addresses[at] || localHost(port)
      const address = addresses[at] || host
      // A socket never leaves the machine, and the server offers no TLS on it.
      return { host, address, port, tries: address.startsWith("/") ? [false] : (tries[sslMode] ?? [true]) }
    })
    return { servers, sslMode, sessionKind }
  })
