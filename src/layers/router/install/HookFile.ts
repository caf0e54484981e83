import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import { withoutMark } from "../../../domain/base/files/decodeText.js"
import { InputError, type ReadError } from "../../../domain/base/files/InputError.js"
import { type HostId, hosts } from "../../../domain/router/hosts/Host.js"
import { hookCommand, runsHook, type Script } from "../../../domain/router/install/hookCommand.js"
import type { Setup, Wiring } from "../../../domain/router/install/Setup.js"
import type { Target } from "../../../services/router/Installer.js"
import type { Paths } from "../../../services/router/Paths.js"
import { foldersUpFrom, readSmall } from "../../base/disk.js"
import { turnoutFolderIn } from "../home.js"
import { hookFilePath, scriptFile } from "../hosts/locations.js"

export type Fallible<A> = Effect.Effect<A, ReadError>

/** The file to the byte, mark and line ends included, since it is written back. Undefined where there is none. */
export const readExactly = (file: string): Fallible<string | undefined> =>
  readSmall(file).pipe(
    Effect.catchIf(
      (error) => error._tag === "FileError" && error.code === "ENOTDIR",
      () => Effect.succeedNone,
    ),
    Effect.flatMap((bytes) => {
      if (Option.isNone(bytes)) return Effect.succeed(undefined)
      const text = bytes.value.toString()
      return Buffer.from(text).equals(bytes.value) && !text.includes("\0")
        ? Effect.succeed(text)
        : new InputError({ file, problem: "is not UTF-8 text. Save it as UTF-8" })
    }),
  )

/** A path with its symlinks resolved, as far as it exists. */
export const realPath = (file: string): string =>
  fs.existsSync(file) || file === path.dirname(file)
    ? fs.realpathSync.native(file)
    : path.join(realPath(path.dirname(file)), path.basename(file))

export const repositoryRoot = (folder: string): string | undefined =>
  foldersUpFrom(folder).find((above) => fs.existsSync(path.join(above, ".git")))

/** The file that holds a target's hooks, as it is now, and all that is needed to change it. */
export interface HookFile {
  readonly host: HostId
  /** The project that the file belongs to; undefined for the user's own. */
  readonly project: string | undefined
  readonly file: string
  readonly text: string | undefined
  readonly setup: Setup
  readonly wiring: Wiring
  readonly script: Script
}

/**
 * The folder whose settings serve a host that starts in `start`. Undefined where those are the user's own, as in the
 * home folder or in dotfiles that it links to.
 */
const projectAround = (
  paths: Paths["Type"],
  host: HostId,
  { projectSearch }: Setup,
  start: string,
): Fallible<string | undefined> =>
  Effect.gen(function* () {
    const isUsers = (folder: string): boolean =>
      realPath(hookFilePath(paths, host, folder)) === realPath(hookFilePath(paths, host, undefined))
    if (isUsers(start)) return undefined
    const root = repositoryRoot(start)
    if (root === undefined || projectSearch === undefined) return start
    if (projectSearch === "repository's root") return root
    // The host would run a second hook beside the one above.
    const hooked = yield* Effect.findFirst(
      foldersUpFrom(start).filter((folder) => !isUsers(folder)),
      (folder) => Effect.map(readExactly(hookFilePath(paths, host, folder)), (text = "") => runsHook(text)),
    )
    return Option.getOrElse(hooked, () => start)
  })

export const openHookFile = (paths: Paths["Type"], target: Target): Fallible<HookFile> =>
  Effect.gen(function* () {
    const { host } = target
    const { setup } = yield* Effect.promise(hosts[host].setup)
    const project = target.project && (yield* projectAround(paths, host, setup, target.project))
    const shell = process.platform === "win32" ? (setup.windowsShell ?? "cmd") : "sh"
    const isInDefaultHome = paths.turnout === turnoutFolderIn({ ...process.env, TURNOUT_HOME: "" })
    const script = { shell, path: scriptFile(paths, shell), isInDefaultHome }
    const file = hookFilePath(paths, host, project)
    const command = hookCommand(host, script, project !== undefined)
    const events = Object.entries(hosts[host].hooks).map(([event, { matcher }]) => ({ event, matcher }))
    return { host, project, file, text: yield* readExactly(file), setup, wiring: { file, command, events }, script }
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
