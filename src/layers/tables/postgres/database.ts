/** Straight over `pg`: the stream of @effect/sql-pg never ends once its connection is lost, and can't be interrupted. */

import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import pg from "pg"
import Cursor from "pg-cursor"
import { lineBreaksIn } from "../../../domain/base/files/decodeText.js"
import type { Cells } from "../../../domain/tables/Table.js"
import { Database, DatabaseError } from "../../../services/tables/Database.js"
import { connect } from "./connect.js"
import { readSettings, type Settings } from "./settings.js"
import { types } from "./values.js"

const reasonOf = (cause: unknown): string => {
  // A fault in the data, unlike one at a place in the query, quotes a value of some row.
  if (cause instanceof pg.DatabaseError && cause.code?.startsWith("22") && !cause.position) {
    return cause.message.replace(/["«»„“].*["«»“”]/s, '"…"')
  }
  if (cause instanceof pg.DatabaseError && cause.hint) return `${cause.message}. ${cause.hint}`
  return cause instanceof Error ? cause.message : String(cause)
}

/** The server counts a position in characters, from 1. */
const lineOf = (cause: unknown, sql: string): number | undefined =>
  cause instanceof pg.DatabaseError && cause.position
    ? lineBreaksIn([...sql].slice(0, Number(cause.position) - 1).join("")) + 1
    : undefined

/** Few enough that rows of a megabyte fit in memory, and enough that a distant server isn't mostly waited for. */
const rowsAtOnce = 256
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

const rows = (settings: Settings, sql: string): Stream.Stream<Cells, DatabaseError> => {
  const attempt = <A>(during: DatabaseError["during"], act: () => Promise<A>): Effect.Effect<A, DatabaseError> =>
    Effect.tryPromise({
      try: act,
      catch: (cause) => new DatabaseError({ during, reason: reasonOf(cause), line: lineOf(cause, sql) }),
    })

  return Effect.gen(function* () {
    const { client, another } = yield* connect(settings)
    /** Ends an abandoned query, at which the server would otherwise work on until it had rows to send. */
    const cancel = (pid: number | undefined): Effect.Effect<void> =>
      another({ connectionTimeoutMillis: cancelMillis, query_timeout: cancelMillis }).pipe(
        Effect.flatMap((other) => attempt("query", () => other.query("SELECT pg_cancel_backend($1)", [pid]))),
        Effect.scoped,
        Effect.ignore,
      )
    const zone = settings.timeZone ? `; SET LOCAL TimeZone = ${pg.escapeLiteral(settings.timeZone)}` : ""
    // Never committed: closing the connection rolls it back. The SELECT takes the snapshot, after which the server
    // lets no statement make the transaction writable.
    yield* attempt("connection", () => client.query(`BEGIN READ ONLY; SET LOCAL DateStyle = ISO${zone}`))
    const session = yield* attempt("connection", () => client.query<{ pid: number }>("SELECT pg_backend_pid() AS pid"))
    // A cursor takes one statement only, so the query can't end the transaction and go on outside it.
    const cursor = client.query(new Cursor<Cells>(sql, [], { types }))
    const next = attempt("query", () => readBatch(cursor)).pipe(Effect.onInterrupt(() => cancel(session.rows[0]?.pid)))
    return Stream.repeatEffect(next).pipe(
      Stream.takeWhile((batch) => batch.length > 0),
      Stream.flattenIterables,
    )
  }).pipe(Stream.unwrapScoped, Stream.withSpan("Database.rows"))
}

/** PostgreSQL at `DATABASE_URL`, or where the `PG*` variables point. */
export const layerPostgres: Layer.Layer<Database, DatabaseError> = Layer.effect(
  Database,
  Effect.map(readSettings, (settings) => Database.of({ rows: (sql) => rows(settings, sql) })),
)
