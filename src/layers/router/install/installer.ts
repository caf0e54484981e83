import * as fs from "node:fs"
import * as path from "node:path"
import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { FileError } from "../../../domain/base/files/FileError.js"
import type { InputError, ReadError } from "../../../domain/base/files/InputError.js"
import { hostIds } from "../../../domain/router/hosts/Host.js"
import { shells } from "../../../domain/router/install/hookCommand.js"
import type { HookTrial, Installation } from "../../../domain/router/install/Installation.js"
import { type Change, Installer, type Target } from "../../../services/router/Installer.js"
import { Paths } from "../../../services/router/Paths.js"
import { remove, writeAtomically } from "../../base/disk.js"
import { commandFile, onPath, scriptFile } from "../hosts/locations.js"
import { type Fallible, type HookFile, openHookFile } from "./HookFile.js"
import { planInstall, planUninstall } from "./plans.js"
import { answersPrompt } from "./tryHook.js"

type Platform = CommandExecutor | FileSystem

const inspect = ({ file, project, text = "", setup, wiring }: HookFile): Effect.Effect<Installation, InputError> =>
  Effect.map(setup.format.inspect(text, wiring), ({ hooks, obstacle }) => {
    const hooked = hooks.map(({ event }) => event)
    const unhooked = wiring.events.map(({ event }) => event).filter((event) => !hooked.includes(event))
    return { file, isForProject: project !== undefined, hooked, unhooked, obstacle, userMust: setup.userMust }
  })

/** Only the command that `install` writes is run. A project's settings could name any program. */
const tryHook = ({ text = "", setup, wiring, script }: HookFile): Effect.Effect<HookTrial, InputError, Platform> =>
  Effect.gen(function* () {
    const { hooks } = yield* setup.format.inspect(text, wiring)
    const onPrompt = hooks.find(({ event, isCurrent }) => isCurrent && event === wiring.events[0]?.event)
    if (onPrompt === undefined) return "untried"
    if (!fs.existsSync(script.path)) return "no script"
    return (yield* answersPrompt(wiring.command, onPrompt.event)) ? "answered" : "silent"
  })

/** Removes a folder and those above it, up to `within` or the first that holds anything. */
const removeEmpty = (folder: string, within: string): Effect.Effect<void> =>
  folder === within
    ? Effect.void
    : Effect.try(() => fs.rmdirSync(folder)).pipe(
        Effect.flatMap(() => removeEmpty(path.dirname(folder), within)),
        Effect.ignore,
      )

const apply = (change: Change): Effect.Effect<void, FileError> => {
  if (change._tag === "Keep") return Effect.void
  if (change._tag === "Write") return writeAtomically(change.path, change.content, { ...change, durable: true })
  return Effect.zipRight(remove(change.path), removeEmpty(path.dirname(change.path), change.within))
}

const scriptsIn = (paths: Paths["Type"]): ReadonlyArray<string> =>
  [...shells.map((shell) => scriptFile(paths, shell)), commandFile(paths)].filter((file) => fs.existsSync(file))

export const layerFiles: Layer.Layer<Installer, never, Paths | Platform> = Layer.effect(
  Installer,
  Effect.gen(function* () {
    const paths = yield* Paths
    const platform = yield* Effect.context<Platform>()
    const at =
      <A>(span: string, use: (hookFile: HookFile) => Effect.Effect<A, ReadError, Platform>) =>
      (target: Target): Fallible<A> =>
        openHookFile(paths, target).pipe(Effect.flatMap(use), Effect.provide(platform), Effect.withSpan(span))
    return {
      hostsPresent: Effect.sync(() =>
        hostIds.filter((host) => onPath(host) !== undefined || fs.existsSync(paths[host])),
      ),
      planInstall: at("Installer.planInstall", (hookFile) => planInstall(paths, hookFile)),
      planUninstall: at("Installer.planUninstall", (hookFile) => planUninstall(paths, hookFile)),
      planScriptsRemoval: Effect.sync(() =>
        scriptsIn(paths).map((file) => ({ _tag: "Remove", path: file, within: paths.turnout })),
      ),
      inspect: at("Installer.inspect", inspect),
      tryHook: at("Installer.tryHook", tryHook),
      apply: (change) => Effect.withSpan(apply(change), "Installer.apply"),
    }
  }),
)
