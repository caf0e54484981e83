import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { HostId } from "../../domain/hosts/Host.js"
import { isOurCommand, type Shell, scriptName } from "../../domain/install/hookCommand.js"
import type { Paths } from "../../services/Paths.js"
import { readSmall } from "../files/disk.js"

/** A host's folder: the user's, or that of the given project. */
export const hostFolder = (paths: Paths["Type"], host: HostId, project: string | undefined): string =>
  project === undefined ? paths[host] : path.join(project, `.${host}`)

export const settingsFile = (paths: Paths["Type"], host: HostId, project: string | undefined): string =>
  path.join(hostFolder(paths, host, project), host === "codex" ? "hooks.json" : "settings.json")

export const scriptFile = (paths: Paths["Type"], shell: Shell): string =>
  path.join(paths.turnout, "bin", scriptName(shell))

/** A quick look for the plugin's sake, which has no time to parse settings. A teammate's entry with no script is none. */
export const isInstalledInClaude = (paths: Paths["Type"], project: string | undefined): Effect.Effect<boolean> =>
  fs.existsSync(scriptFile(paths, "sh"))
    ? Effect.exists([undefined, project], (place) =>
        readSmall(settingsFile(paths, "claude", place)).pipe(
          Effect.map(Option.exists((bytes) => isOurCommand(bytes.toString().replaceAll("\\", "")))),
          Effect.orElseSucceed(() => false),
        ),
      )
    : Effect.succeed(false)
