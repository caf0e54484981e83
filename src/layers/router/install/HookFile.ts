import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import { withoutMark } from "../../../domain/base/files/decodeText.js"
import { InputError, type ReadError } from "../../../domain/base/files/InputError.js"
import { hosts } from "../../../domain/router/hosts/Host.js"
import { hookCommand, type Script } from "../../../domain/router/install/hookCommand.js"
import type { Setup, Wiring } from "../../../domain/router/install/Setup.js"
import type { Target } from "../../../services/router/Installer.js"
import type { Paths } from "../../../services/router/Paths.js"
import { readSmall } from "../../base/disk.js"
import { turnoutFolderIn } from "../home.js"
import { hookFilePath, scriptFile } from "../hosts/locations.js"

export type Fallible<A> = Effect.Effect<A, ReadError>

/** The file to the byte, mark and line ends included, since it is written back. */
export const readExactly = (file: string): Fallible<string | undefined> =>
  Effect.flatMap(readSmall(file), (bytes) => {
    if (Option.isNone(bytes)) return Effect.succeed(undefined)
    const text = bytes.value.toString()
    return Buffer.from(text).equals(bytes.value) && !text.includes("\0")
      ? Effect.succeed(text)
      : new InputError({ file, problem: "is not UTF-8 text. Save it as UTF-8" })
  })

/** The file that holds a target's hooks, as it is now, and all that is needed to change it. */
export interface HookFile {
  readonly target: Target
  readonly file: string
  readonly text: string | undefined
  readonly setup: Setup
  readonly wiring: Wiring
  readonly script: Script
}

export const openHookFile = (paths: Paths["Type"], target: Target): Fallible<HookFile> =>
  Effect.gen(function* () {
    const { host, project } = target
    const { setup } = yield* Effect.promise(hosts[host].setup)
    const shell = process.platform === "win32" ? (setup.windowsShell ?? "cmd") : "sh"
    const isInDefaultHome = paths.turnout === turnoutFolderIn({ ...process.env, TURNOUT_HOME: "" })
    const script = { shell, path: scriptFile(paths, shell), isInDefaultHome }
    const file = hookFilePath(paths, host, project)
    // Run in the home folder, `--project` names the user's own settings.
    const command = hookCommand(host, script, file !== hookFilePath(paths, host, undefined))
    const events = Object.entries(hosts[host].hooks).map(([event, { matcher }]) => ({ event, matcher }))
    return { target, file, text: yield* readExactly(file), setup, wiring: { file, command, events }, script }
  })

/** Adds our hooks to a text or removes them. A byte-order mark stays. */
export const edited = (
  { setup, wiring }: HookFile,
  edit: "add" | "remove",
  text: string,
): Either.Either<string, InputError> => {
  const body = withoutMark(text)
  return Either.map(setup.format[edit](body, wiring), (changed) => text.slice(0, text.length - body.length) + changed)
}
