import * as Context from "effect/Context"
import type { ReadError } from "../../../domain/base/files/InputError.js"
import type { Settings } from "../../../domain/router/routing/Settings.js"

/** The settings in force. A setting with a problem is left at its default. */
export class RouterSettings extends Context.Tag("turnout/RouterSettings")<
  RouterSettings,
  Settings & { readonly problems: ReadonlyArray<ReadError> }
>() {}
