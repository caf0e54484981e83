import * as fs from "node:fs"
import * as path from "node:path"
import { type HostId, hosts } from "../../../domain/router/hosts/Host.js"
import { type Shell, scriptName } from "../../../domain/router/install/hookCommand.js"
import type { Paths } from "../../../services/router/Paths.js"
import { packageRoot } from "../../base/packageRoot.js"

/** The file that holds a host's hooks: the user's, or that of the given project. */
export const hookFilePath = (paths: Paths["Type"], host: HostId, project: string | undefined): string =>
  project === undefined
    ? path.join(paths[host], hosts[host].hookFile.user)
    : path.join(project, hosts[host].hookFile.project)

export const scriptFile = (paths: Paths["Type"], shell: Shell): string =>
  path.join(paths.turnout, "bin", scriptName(shell))

export const commandFile = (paths: Paths["Type"]): string => path.join(paths.turnout, "bin", "turnout")

export const entryPoint = (command: "turnout" | "turnout-hook"): string =>
  path.join(packageRoot, "dist", "bin", `${command}.cjs`)

/** The file that the PATH has under a program's name. npm gives each of its commands such a file on Windows too. */
export const onPath = (program: string): string | undefined =>
  (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, program))
    .find((file) => fs.existsSync(file))
