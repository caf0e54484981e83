/** Connects as libpq does: host after host, and on each with or without TLS as `sslmode` allows. */
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Redacted from "effect/Redacted"
import type * as Scope from "effect/Scope"
import pg from "pg"
import type { Server, SessionKind } from "../../../domain/tables/postgres/ConnectionPlan.js"
import { DatabaseError } from "../../../services/tables/Database.js"
import type { Settings } from "./settings.js"

class NotOpened extends Data.TaggedError("NotOpened")<{ readonly message: string; readonly isAway: boolean }> {}

export interface Connection {
  readonly client: pg.Client
  /** Opens one more to the same server in the same way. */
  readonly another: (limits: pg.ClientConfig) => Effect.Effect<pg.Client, NotOpened, Scope.Scope>
}

/** The server is not there, or is still starting. Any other failure is its answer, and no further host is tried. */
const isAway = (error: Error): boolean =>
  ("syscall" in error && ["connect", "getaddrinfo"].includes(String(error.syscall))) ||
  error.message === "timeout expired" ||
  (error instanceof pg.DatabaseError && error.code === "57P03")

/** A host with several addresses fails once for each. */
const notOpened = (cause: unknown): NotOpened => {
  if (cause instanceof AggregateError) return notOpened(cause.errors[0])
  return new NotOpened(
    cause instanceof Error
      ? { message: cause.message, isAway: isAway(cause) }
      : { message: String(cause), isAway: false },
  )
}

const unbound = "channel_binding=require, but the server did not offer it"

const open = (
  settings: Settings,
  server: Server,
  config: pg.ClientConfig,
): Effect.Effect<pg.Client, NotOpened, Scope.Scope> =>
  Effect.gen(function* () {
    let isBound = !settings.needsChannelBinding
    const password = (): string => {
      const known = Redacted.value(settings.password(server))
      if (!isBound || known === "") throw notOpened(isBound ? "the server asks for a password" : unbound)
      return known
    }
    const client = yield* Effect.acquireRelease(
      // A lost connection fails the query that is waiting too, and is reported there.
      Effect.try({ try: () => new pg.Client({ ...config, password }).on("error", () => {}), catch: notOpened }),
      // Not waited for: a server that has gone silent would never answer.
      (client) => Effect.sync(() => client.end(() => {})),
    )
    client.connection.on("authenticationSASL", ({ mechanisms }: { mechanisms: ReadonlyArray<string> }) => {
      isBound ||= mechanisms.includes("SCRAM-SHA-256-PLUS")
    })
    yield* Effect.tryPromise({ try: () => client.connect(), catch: notOpened })
    return isBound ? client : yield* notOpened(unbound)
  })

const readOnly = "current_setting('transaction_read_only')::boolean"
const conditions: Partial<Record<SessionKind, string>> = {
  "read-write": `NOT ${readOnly}`,
  "read-only": readOnly,
  primary: "NOT pg_is_in_recovery()",
  standby: "pg_is_in_recovery()",
}

const isOfKind = (client: pg.Client, kind: SessionKind): Effect.Effect<boolean> =>
  conditions[kind] === undefined
    ? Effect.succeed(true)
    : Effect.tryPromise(() => client.query<{ fits: boolean }>(`SELECT ${conditions[kind]} AS fits`)).pipe(
        Effect.match({ onSuccess: ({ rows }) => rows[0]?.fits === true, onFailure: () => false }),
      )

export const connect = (settings: Settings): Effect.Effect<Connection, DatabaseError, Scope.Scope> =>
  Effect.gen(function* () {
    const { servers, sessionKind } = settings
    const reasons = new Set<string>()
    const failure = (): DatabaseError => new DatabaseError({ during: "connection", reason: [...reasons].join("; ") })

    /** Undefined where the next host is to be tried. */
    const tryServer = (
      server: Server,
      kind: SessionKind,
    ): Effect.Effect<Connection | undefined, DatabaseError, Scope.Scope> =>
      Effect.gen(function* () {
        const note = (reason: string): unknown =>
          reasons.add(servers.length > 1 ? `${server.host}:${server.port}: ${reason}` : reason)
        for (const isEncrypted of server.tries) {
          const config = settings.config(server, isEncrypted)
          const another: Connection["another"] = (limits) => open(settings, server, { ...config, ...limits })
          const opened = yield* Effect.either(another({}))
          if (Either.isRight(opened)) {
            if (yield* isOfKind(opened.right, kind)) return { client: opened.right, another }
            return void note(`the server is not ${kind}`)
          }
          if (server.tries.length === 1 || !/does not support SSL/.test(opened.left.message)) note(opened.left.message)
          if (opened.left.isAway) return undefined
        }
        return yield* failure()
      })

    for (const kind of sessionKind === "prefer-standby" ? (["standby", "any"] as const) : [sessionKind]) {
      for (const server of servers) {
        const connection = yield* tryServer(server, kind)
        if (connection) return connection
      }
    }
    return yield* failure()
  })
