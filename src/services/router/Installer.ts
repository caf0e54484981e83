import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { FileError } from "../../domain/base/files/FileError.js"
import type { ReadError } from "../../domain/base/files/InputError.js"
import type { HostId } from "../../domain/router/hosts/Host.js"
import type { HookTrial, Installation } from "../../domain/router/install/Installation.js"

export interface Target {
  readonly host: HostId
  /** A folder in the project; undefined for the user's own settings. */
  readonly project: string | undefined
}

export type Change =
  /** `command` is the hook's, where the file is to hold it. */
  | {
      readonly _tag: "Write"
      readonly path: string
      readonly content: string
      readonly mode?: number
      readonly command?: string
    }
  /** The folders between the file and `within` go too, where that leaves them empty. */
  | { readonly _tag: "Remove"; readonly path: string; readonly within: string }
  | { readonly _tag: "Keep"; readonly path: string; readonly why: string }

/** Puts the hook into a host's settings. It plans first, so a dry run shows just what a real one does. */
export class Installer extends Context.Tag("turnout/Installer")<
  Installer,
  {
    /** The hosts whose command is on the PATH, or whose folder is in the home. */
    readonly hostsPresent: Effect.Effect<ReadonlyArray<HostId>>
    readonly planInstall: (target: Target) => Effect.Effect<ReadonlyArray<Change>, ReadError>
    readonly planUninstall: (target: Target) => Effect.Effect<ReadonlyArray<Change>, ReadError>
    /** Every host's hook runs through the same scripts, so these go only when all do. */
    readonly planScriptsRemoval: Effect.Effect<ReadonlyArray<Change>>
    readonly apply: (change: Change) => Effect.Effect<void, FileError>
    readonly inspect: (target: Target) => Effect.Effect<Installation, ReadError>
    /** Sends a sample prompt through the installed hook. */
    readonly tryHook: (target: Target) => Effect.Effect<HookTrial, ReadError>
  }
>() {}
