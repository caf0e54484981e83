/** Reads what `psql` reads before it connects: the environment, and its files in the home folder. */
import * as fs from "node:fs"
import { isIP } from "node:net"
import * as os from "node:os"
import * as path from "node:path"
import * as tls from "node:tls"
import * as Config from "effect/Config"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Redacted from "effect/Redacted"
import type pg from "pg"
import {
  type ConnectionPlan,
  connectionPlan,
  merged,
  type Server,
} from "../../../domain/tables/postgres/ConnectionPlan.js"
import {
  addressParameters,
  filedPassword,
  type Parameters,
  serviceParameters,
  variables,
} from "../../../domain/tables/postgres/parameters.js"
import { DatabaseError } from "../../../services/tables/Database.js"
import { readText } from "../../base/disk.js"

export interface Settings extends ConnectionPlan {
  readonly needsChannelBinding: boolean
  readonly timeZone: string | undefined
  readonly password: (server: Server) => Redacted.Redacted
  /** For the driver, without the password. */
  readonly config: (server: Server, isEncrypted: boolean) => pg.ClientConfig
}

const defaultTimeoutSeconds = 15

const variable = (name: string): Effect.Effect<string> => Effect.orElseSucceed(Config.string(name), () => "")

const textOf = (file: string): Effect.Effect<string | undefined, string> =>
  Effect.mapBoth(readText(file), { onSuccess: Option.getOrUndefined, onFailure: ({ message }) => message })

const localHost = (port: number): string =>
  ["/var/run/postgresql", "/tmp"].find((folder) => fs.existsSync(`${folder}/.s.PGSQL.${port}`)) ?? "localhost"

/** The address, its service and the variables, in the order in which they overrule each other. */
const readSources: Effect.Effect<ReadonlyArray<Parameters>, string> = Effect.gen(function* () {
  const address = yield* Effect.flatMap(variable("DATABASE_URL"), addressParameters)
  const pairs = yield* Effect.forEach(variables, ([keyword, name]) =>
    Effect.map(variable(name), (value) => [keyword, value] as const),
  )
  const environment = new Map(pairs.filter(([, value]) => value !== ""))
  const given = merged([address, environment])
  if (!["host", "hostaddr", "dbname", "service"].some((keyword) => given.has(keyword))) {
    return yield* Effect.fail("none is named. Set DATABASE_URL like postgres://user:password@host:5432/database")
  }
  const service = given.get("service")
  if (service === undefined) return [address, environment]
  const own = (yield* variable("PGSERVICEFILE")) || path.join(os.homedir(), ".pg_service.conf")
  const shared = path.join((yield* variable("PGSYSCONFDIR")) || "/etc/postgresql-common", "pg_service.conf")
  const texts = yield* Effect.forEach([own, shared], textOf)
  return [address, yield* serviceParameters(texts.join("\n"), service), environment]
})

/** As libpq, and unlike Node, it takes an IP address from the common name of a certificate that lists none. */
const checkName = (host: string, certificate: tls.PeerCertificate): Error | undefined =>
  isIP(host) && certificate.subject?.CN === host && !certificate.subjectaltname?.includes("IP Address")
    ? undefined
    : tls.checkServerIdentity(host, certificate)

const readTls = (
  all: Parameters,
  { sslMode }: ConnectionPlan,
): Effect.Effect<(server: Server) => tls.ConnectionOptions, string> =>
  Effect.gen(function* () {
    const file = (keyword: string, name: string): Effect.Effect<string | undefined, string> =>
      all.get(keyword) === "system" || sslMode === "disable"
        ? Effect.succeed(undefined)
        : textOf(all.get(keyword) ?? path.join(os.homedir(), ".postgresql", name))
    const [ca, crl] = yield* Effect.all([file("sslrootcert", "root.crt"), file("sslcrl", "root.crl")])
    const [cert, key] = yield* Effect.all([file("sslcert", "postgresql.crt"), file("sslkey", "postgresql.key")])
    const root = all.get("sslrootcert") ?? "system"
    if (ca === undefined && (sslMode === "verify-ca" || (sslMode === "verify-full" && root !== "system"))) {
      const cure = root === "system" ? "Name its file with sslrootcert" : `There is no file ${root}`
      return yield* Effect.fail(`sslmode=${sslMode} needs a root certificate. ${cure}`)
    }
    return ({ host }) => ({
      ...{ ca, crl: ca && crl, cert, key: cert && key, passphrase: all.get("sslpassword") },
      ...(all.get("ssl_min_protocol_version") === "TLSv1.3" && { minVersion: "TLSv1.3" }),
      ...(!isIP(host) && { servername: host }),
      // With a root certificate at hand, every mode checks the server's against it.
      rejectUnauthorized: ca !== undefined || sslMode === "verify-full",
      checkServerIdentity: (_, certificate) => (sslMode === "verify-full" ? checkName(host, certificate) : undefined),
    })
  })

export const readSettings: Effect.Effect<Settings, DatabaseError> = Effect.gen(function* () {
  const sources = yield* readSources
  const all = merged(sources)
  const plan = yield* connectionPlan(sources, localHost)
  const tlsFor = yield* readTls(all, plan)
  const user =
    all.get("user") ??
    (yield* Effect.try({ try: () => os.userInfo().username, catch: () => "no user is named. Set PGUSER" }))
  const database = all.get("dbname") ?? user
  const passFile = all.get("passfile") ?? path.join(os.homedir(), ".pgpass")
  const passwords = yield* Effect.orElseSucceed(textOf(passFile), () => undefined)
  const filed = ({ host, port }: Server): string | undefined =>
    filedPassword(passwords ?? "", [host.startsWith("/") ? "localhost" : host, String(port), database, user])

  const settings: Settings = {
    ...plan,
    needsChannelBinding: all.get("channel_binding") === "require",
    timeZone: all.get("timezone"),
    password: (server) => Redacted.make(all.get("password") ?? filed(server) ?? ""),
    config: (server, isEncrypted) => ({
      ...{ host: server.address, port: server.port, user, database, options: all.get("options") },
      ssl: isEncrypted && tlsFor(server),
      sslnegotiation: isEncrypted && all.get("sslnegotiation") === "direct" ? "direct" : "postgres",
      enableChannelBinding: all.get("channel_binding") !== "disable",
      application_name: all.get("application_name") ?? "turnout",
      connectionTimeoutMillis: 1000 * Number(all.get("connect_timeout") ?? defaultTimeoutSeconds),
    }),
  }
  return settings
}).pipe(Effect.mapError((reason) => new DatabaseError({ during: "connection", reason })))
