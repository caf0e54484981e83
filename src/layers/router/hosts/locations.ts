import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { type HostId, hosts } from "../../../domain/router/hosts/Host.js"
import { runsHook, type Shell, scriptName, shells } from "../../../domain/router/install/hookCommand.js"
import type { Paths } from "../../../services/router/Paths.js"
import { readSmall } from "../../base/disk.js"

/** The file that holds a host's hooks: the user's, or that of the given project. */
export const hookFile = (paths: Paths["Type"], host: HostId, project: string | undefined): string =>
  project === undefined
    ? path.join(paths[host], hosts[host].hookFile.user)
    : path.join(project, hosts[host].hookFile.project)

export const scriptFile = (paths: Paths["Type"], shell: Shell): string =>
  path.join(paths.turnout, "bin", scriptName(shell))

/** Whether the settings of any of these places run the hook. A quick look: the hook has no time to parse them. */
export const isHookedIn = (
  paths: Paths["Type"],
  host: HostId,
  projects: ReadonlyArray<string | undefined>,
): Effect.Effect<boolean> =>
  // A teammate's entry does nothing for a user who never ran `install`.
  shells.some((shell) => fs.existsSync(scriptFile(paths, shell)))
    ? Effect.exists(projects, (project) =>
        readSmall(hookFile(paths, host, project)).pipe(
          Effect.map(Option.exists((bytes) => runsHook(bytes.toString()))),
          Effect.orElseSucceed(() => false),
        ),
      )
    : Effect.succeed(false)
