/** Straight over `pg`: the stream of @effect/sql-pg never ends once its connection is lost, and can't be interrupted. */

import * as Config from "effect/Config"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Layer from "effect/Layer"
import * as Redacted from "effect/Redacted"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import pg from "pg"
import Cursor from "pg-cursor"
import { lineBreaksIn } from "../../domain/base/files/decodeText.js"
import { parseJson } from "../../domain/tables/json.js"
import type { Cells } from "../../domain/tables/Table.js"
import { Database, DatabaseError } from "../../services/tables/Database.js"

const { builtins } = pg.types
const asItIs = (text: string): string => text
const asIsoTime = (text: string): string => text.replace(" ", "T").replace(/(:\d\d(\.\d+)?[+-]\d\d)$/, "$1:00")
const asNumberIfExact = (text: string): number | string => (String(Number(text)) === text ? Number(text) : text)

/** Where the driver's own reading would lose digits, or depend on this machine's time zone. */
const parsers = new Map<number, (text: string) => unknown>([
  [builtins.TIMESTAMP, asIsoTime],
  [builtins.TIMESTAMPTZ, asIsoTime],
  [builtins.DATE, asItIs],
  [builtins.INTERVAL, asItIs],
  [builtins.BYTEA, asItIs],
  [builtins.INT8, parseJson],
  [builtins.NUMERIC, asNumberIfExact],
  [builtins.JSON, parseJson],
  [builtins.JSONB, parseJson],
])

const types: pg.CustomTypesConfig = { getTypeParser: (id: number) => parsers.get(id) ?? pg.types.getTypeParser(id) }

const refused = (reason: string): DatabaseError => new DatabaseError({ during: "connection", reason })

/** The address as the driver takes it. One that it would misread is refused, lest it quote the password as a host. */
const checked = (given: string): Either.Either<URL, DatabaseError> => {
  // SQLAlchemy names its driver in the scheme, and a socket's address has no host.
  const text = given
    .trim()
    .replace(/^(postgres(?:ql)?)\+\w+:/, "$1:")
    .replace("@/", "@localhost/")
  const url = URL.canParse(text) ? new URL(text) : undefined
  return url && /^postgres(ql)?:$/.test(url.protocol) && !/@/.test(url.pathname + url.hash + url.search.split("=", 1))
    ? Either.right(url)
    : Either.left(
        refused("expected postgres://user:password@host:5432/database, with / ? # in the password as %2F %3F %23"),
      )
}

/** The driver's own reading of `sslmode` is not psql's, and comes with a page of warning. */
const asPsqlReadsIt = (url: URL): string =>
  /^(prefer|require|verify-ca)$/.test(url.searchParams.get("sslmode") ?? "")
    ? `${url.href}&uselibpqcompat=true`
    : url.href

const withoutPassword = (text: string, url: URL): string =>
  [
    url.password,
    Either.getOrElse(
      Either.try(() => decodeURIComponent(url.password)),
      () => "",
    ),
    url.searchParams.get("password"),
  ]
    .flatMap((password) => (password ? [password.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")] : []))
    .reduce((scrubbed, password) => scrubbed.replace(new RegExp(`(?<!\\w)${password}(?!\\w)`, "g"), "***"), text)

const reasonOf = (cause: unknown): string => {
  // A host with several addresses fails once for each.
  if (cause instanceof AggregateError) return reasonOf(cause.errors[0])
  // A fault in the data, unlike one at a place in the query, quotes a value of some row.
  if (cause instanceof pg.DatabaseError && cause.code?.startsWith("22") && !cause.position) {
    return cause.message.replace(/["«»„“].*["«»“”]/s, '"…"')
  }
  if (cause instanceof pg.DatabaseError && cause.hint) return `${cause.message}. ${cause.hint}`
  const reason = cause instanceof Error ? cause.message : String(cause)
  if (/no encryption|SSL off|SSL.* required/.test(reason)) return `${reason}. Add sslmode=require to the address`
  return /^SASL: .*client password must be/.test(reason) ? "the server asks for a password" : reason
}

/** The server counts a position in characters, from 1. */
const lineOf = (cause: unknown, sql: string): number | undefined =>
  cause instanceof pg.DatabaseError && cause.position
    ? lineBreaksIn([...sql].slice(0, Number(cause.position) - 1).join("")) + 1
    : undefined

/** Few enough that rows of a megabyte fit in memory, and enough that a distant server isn't mostly waited for. */
const rowsAtOnce = 256
const connectMillis = 15_000
const cancelMillis = 2000

/** The driver keeps the last of two columns with one name, which after a join is seldom the one that was meant. */
const readBatch = (cursor: Cursor<Cells>): Promise<ReadonlyArray<Cells>> =>
  new Promise((resolve, reject) =>
    cursor.read(rowsAtOnce, (error, batch, result) => {
      if (error) return reject(error)
      const names = batch.length > 0 ? result.fields.map(({ name }) => name) : []
      const doubled = names.find((name, index) => name !== "?column?" && names.indexOf(name) < index)
      return doubled === undefined
        ? resolve(batch)
        : reject(new Error(`two columns are named ${doubled}. Rename one with AS`))
    }),
  )

const rows = (url: URL, sql: string): Stream.Stream<Cells, DatabaseError> => {
  const attempt = <A>(during: DatabaseError["during"], act: () => Promise<A>): Effect.Effect<A, DatabaseError> =>
    Effect.tryPromise({
      try: act,
      catch: (cause) =>
        new DatabaseError({ during, reason: withoutPassword(reasonOf(cause), url), line: lineOf(cause, sql) }),
    })

  const connect = (patience: pg.ClientConfig): Effect.Effect<pg.Client, DatabaseError, Scope.Scope> =>
    Effect.acquireRelease(
      // A lost connection fails the query that is waiting too, and is reported there.
      attempt("connection", async () =>
        new pg.Client({ connectionString: asPsqlReadsIt(url), application_name: "turnout", ...patience }).on(
          "error",
          () => {},
        ),
      ),
      // Not waited for: a server that has gone silent would never answer.
      (client) => Effect.sync(() => client.end(() => {})),
    ).pipe(Effect.tap((client) => attempt("connection", () => client.connect())))

  /** The server would otherwise work on at an abandoned query until it had rows to send. */
  const cancel = (pid: number | undefined): Effect.Effect<void> =>
    connect({ connectionTimeoutMillis: cancelMillis, query_timeout: cancelMillis }).pipe(
      Effect.flatMap((client) => attempt("query", () => client.query("SELECT pg_cancel_backend($1)", [pid]))),
      Effect.scoped,
      Effect.ignore,
    )

  return Effect.gen(function* () {
    const client = yield* connect({ connectionTimeoutMillis: connectMillis })
    // Never committed: closing the connection rolls it back. The SELECT takes the snapshot, after which the server
    // lets no statement make the transaction writable.
    yield* attempt("connection", () => client.query("BEGIN READ ONLY; SET LOCAL DateStyle = ISO"))
    const session = yield* attempt("connection", () => client.query<{ pid: number }>("SELECT pg_backend_pid() AS pid"))
    // A cursor takes one statement only, so the query can't end the transaction and go on outside it.
    const cursor = client.query(new Cursor<Cells>(sql, [], { types }))
    const next = attempt("query", () => readBatch(cursor)).pipe(Effect.onInterrupt(() => cancel(session.rows[0]?.pid)))
    return Stream.repeatEffect(next).pipe(
      Stream.takeWhile((batch) => batch.length > 0),
      Stream.flattenIterables,
    )
  }).pipe(Stream.unwrapScoped)
}

/** PostgreSQL at `DATABASE_URL`. */
export const layerPostgres: Layer.Layer<Database, DatabaseError> = Layer.effect(
  Database,
  Config.redacted("DATABASE_URL").pipe(
    Effect.mapError(() => refused("it is not set. Set it like postgres://user:password@host:5432/database")),
    Effect.flatMap((given) => checked(Redacted.value(given))),
    Effect.map((url) => Database.of({ rows: (sql) => rows(url, sql) })),
  ),
)
