import * as Effect from "effect/Effect"
import type { FileError } from "../../../domain/base/files/FileError.js"
import type { InputError } from "../../../domain/base/files/InputError.js"
import { type HostId, hosts } from "../../../domain/router/hosts/Host.js"
import { runsHook } from "../../../domain/router/install/hookCommand.js"
import * as InstallerLayers from "../../../layers/router/install/installer.js"
import { type Change, Installer } from "../../../services/router/Installer.js"
import type { Paths } from "../../../services/router/Paths.js"
import { say } from "../../output.js"

interface Options {
  readonly host: HostId
  readonly project: boolean
  readonly dryRun: boolean
}

/** A dry run shows our own lines only: the rest of the settings may hold keys. */
const lineOf = (change: Change, dryRun: boolean): string => {
  if (change._tag === "Keep") return `left ${change.path} alone: it is your own, or edited`
  if (change._tag === "Remove") return `${dryRun ? "would remove" : "removed"} ${change.path}`
  const command = change.content.split("\n").find(runsHook)
  const detail =
    dryRun && change.isSettings && command ? `, with hooks that run\n  ${command.trim().replace(/,$/, "")}` : ""
  return `${dryRun ? "would write" : "wrote"} ${change.path}${detail}`
}

const carryOut = (
  { host, project, dryRun }: Options,
  plan: "planInstall" | "planUninstall",
  summary: (changedAnything: boolean) => string,
): Effect.Effect<void, FileError | InputError, Paths> =>
  Effect.gen(function* () {
    const installer = yield* Installer
    const changes = yield* installer[plan]({ host, project: project ? process.cwd() : undefined })
    for (const change of changes) {
      if (!dryRun) yield* installer.apply(change)
      yield* say(lineOf(change, dryRun))
    }
    const changesAnything = changes.some(({ _tag }) => _tag !== "Keep")
    yield* say(dryRun && changesAnything ? "Nothing was changed." : summary(changesAnything))
  }).pipe(Effect.provide(InstallerLayers.layerFiles))

export const install = (options: Options): Effect.Effect<void, FileError | InputError, Paths> =>
  Effect.flatMap(Effect.promise(hosts[options.host].setup), ({ setup }) =>
    carryOut(options, "planInstall", (changed) =>
      changed
        ? `turnout is installed in ${hosts[options.host].name}. ${setup.userMust ?? "Start a new session to use it."}`
        : `turnout is already installed in ${hosts[options.host].name}.`,
    ),
  )

export const uninstall = (options: Options): Effect.Effect<void, FileError | InputError, Paths> =>
  carryOut(options, "planUninstall", (changed) =>
    changed
      ? `turnout is removed from ${hosts[options.host].name}.`
      : `turnout was not in ${options.project ? "this project's" : "your"} settings for ${hosts[options.host].name}.`,
  )
