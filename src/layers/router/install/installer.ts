import * as fs from "node:fs"
import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { withoutMark } from "../../../domain/base/files/decodeText.js"
import type { FileError } from "../../../domain/base/files/FileError.js"
import type { InputError, ReadError } from "../../../domain/base/files/InputError.js"
import { hostIds } from "../../../domain/router/hosts/Host.js"
import { shells } from "../../../domain/router/install/hookCommand.js"
import { type Change, type Installation, Installer, type Target } from "../../../services/router/Installer.js"
import { Paths } from "../../../services/router/Paths.js"
import { remove, writeAtomically } from "../../base/disk.js"
import { commandFile, onPath, scriptFile } from "../hosts/locations.js"
import { type Fallible, type HookFile, openHookFile } from "./HookFile.js"
import { planInstall, planUninstall } from "./plans.js"
import { answersPrompt } from "./tryHook.js"

type Platform = CommandExecutor | FileSystem

/** Only the command that `install` writes is run. A project's settings could name any program. */
const inspect = ({ file, text = "", setup, wiring }: HookFile): Effect.Effect<Installation, InputError, Platform> =>
  Effect.gen(function* () {
    const { hooks: ours, switchedOffBy } = yield* setup.format.inspect(withoutMark(text), wiring)
    const hooked = ours.map(({ event }) => event)
    const events = wiring.events.map(({ event }) => event)
    const onPrompt = ours.find(({ event, command }) => event === events[0] && command === wiring.command)
    return {
      file,
      hooked,
      unhooked: events.filter((event) => !hooked.includes(event)),
      answers: onPrompt && (yield* answersPrompt(onPrompt.command, onPrompt.event)),
      switchedOffBy,
      userMust: setup.userMust,
    }
  })

const apply = (change: Change): Effect.Effect<void, FileError> => {
  if (change._tag === "Write") return writeAtomically(change.path, change.content, { ...change, durable: true })
  return change._tag === "Remove" ? remove(change.path) : Effect.void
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
      planUninstall: at("Installer.planUninstall", planUninstall),
      planScriptsRemoval: Effect.sync(() => scriptsIn(paths).map((file) => ({ _tag: "Remove", path: file }))),
      inspect: at("Installer.inspect", inspect),
      apply: (change) => Effect.withSpan(apply(change), "Installer.apply"),
    }
  }),
)
