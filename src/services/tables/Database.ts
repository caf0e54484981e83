import * as Context from "effect/Context"
import * as Data from "effect/Data"
import type * as Stream from "effect/Stream"
import type { Cells } from "../../domain/tables/Table.js"

/** The server's own reason, which never holds the password. `line` is the query's, where the server points at one. */
export class DatabaseError extends Data.TaggedError("DatabaseError")<{
  readonly during: "connection" | "query"
  readonly reason: string
  readonly line?: number | undefined
}> {
  override get message(): string {
    const place = this.line === undefined ? "" : ` at line ${this.line}`
    return `${this.during === "connection" ? "can't connect to the database" : `the query failed${place}`}: ${this.reason}`
  }
}

/** The team's production database, which turnout only ever reads. */
export class Database extends Context.Tag("turnout/Database")<
  Database,
  {
    /** Runs one statement in a read-only transaction. Times keep their microseconds, and long integers their digits. */
    readonly rows: (sql: string) => Stream.Stream<Cells, DatabaseError>
  }
>() {}
