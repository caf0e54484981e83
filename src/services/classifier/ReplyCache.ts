import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Option from "effect/Option"
import type { FileError } from "../../domain/base/files/FileError.js"
import type { ReadError } from "../../domain/base/files/InputError.js"

/** Keeps JSON under keys of any length. A key holds users' text, so no layer stores it as it is. */
export class ReplyCache extends Context.Tag("turnout/ReplyCache")<
  ReplyCache,
  {
    /** None also where the entry is damaged. */
    readonly get: (key: string) => Effect.Effect<Option.Option<unknown>, ReadError>
    readonly put: (key: string, entry: unknown) => Effect.Effect<void, FileError>
  }
>() {}
