import type * as Either from "effect/Either"
import type { InputError } from "../../base/files/InputError.js"
import type { Shell } from "./hookCommand.js"
import type { Obstacle } from "./Installation.js"

/** What a host's file must say for the hook to run. */
export interface Wiring {
  /** For error messages. */
  readonly file: string
  /** The shell command that runs the hook. It takes an event on stdin. */
  readonly command: string
  readonly events: ReadonlyArray<{ readonly event: string; readonly matcher: string | undefined }>
}

/** What a host's file says now. */
export interface Wired {
  /** A hook `isCurrent` when it is as `add` would write it. */
  readonly hooks: ReadonlyArray<{ readonly event: string; readonly isCurrent: boolean }>
  readonly obstacle?: Obstacle | undefined
}

/**
 * Reads and edits the text of the file that holds a host's hooks. A file that isn't there is the empty text.
 * Only `inspect` is given its byte-order mark.
 */
export interface HookFileFormat {
  readonly inspect: (text: string, wiring: Wiring) => Either.Either<Wired, InputError>
  readonly add: (text: string, wiring: Wiring) => Either.Either<string, InputError>
  readonly remove: (text: string, wiring: Wiring) => Either.Either<string, InputError>
}

/** How turnout is installed into one host. */
export interface Setup {
  /** The shell that the host runs hooks in on Windows, where that is not `cmd`. */
  readonly windowsShell?: Shell
  /** Where the host looks for a project's hooks, if not only in the folder that it starts in. */
  readonly projectSearch?: "repository's root" | "up to the root"
  /** `jsonSettings` or `pluginFile`. */
  readonly format: HookFileFormat
  /** What `install` can't do for the user, beyond starting a new session. */
  readonly userMust?: string
}
