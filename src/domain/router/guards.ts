/**
 * The checks that the hook makes on every run. In its bundle the build compiles each into a plain function, from the
 * same schema: building Schema's classes and parsers would take a fifth of what it adds to Node's start.
 */
import * as Schema from "effect/Schema"
import type * as SchemaAST from "effect/SchemaAST"
import { Turn } from "../tables/Turn.js"
import { RepositoryConfig, UserConfig } from "./config/ConfigFile.js"
import { Stats, Window } from "./counters/Stats.js"
import { Fault } from "./doctor/Fault.js"
import { RawEvent } from "./hosts/RawEvent.js"
import { Session } from "./pipeline/Session.js"

export interface Guard<A> {
  (value: unknown): value is A
  /** What the build compiles. */
  readonly source?: { readonly ast: SchemaAST.AST; readonly exact: boolean }
}

/** With `exact`, an unknown key is refused. */
const guard = <A>(schema: Schema.Schema<A>, exact = false): Guard<A> =>
  Object.assign(Schema.is(schema, { onExcessProperty: exact ? "error" : "ignore" }), {
    source: { ast: schema.ast, exact },
  })

export const isRawEvent: Guard<RawEvent> = guard(RawEvent)
export const isSession: Guard<Session> = guard(Session)
export const isTurn: Guard<Turn> = guard(Turn)
export const isStats: Guard<Stats> = guard(Stats)
export const isWindow: Guard<typeof Window.Type> = guard(Window)
export const isFault: Guard<Fault> = guard(Fault)
export const isUserConfig: Guard<UserConfig> = guard(UserConfig, true)
export const isRepositoryConfig: Guard<RepositoryConfig> = guard(RepositoryConfig, true)
