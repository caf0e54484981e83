import * as path from "node:path"
import * as Record from "effect/Record"
import { hosts } from "../../domain/router/hosts/Host.js"
import type { Paths } from "../../services/router/Paths.js"
import { homeIn, turnoutFolderIn } from "./home.js"

/** The user-level folders under an environment. */
export const foldersIn = (env: NodeJS.ProcessEnv): Paths["Type"] => ({
  turnout: turnoutFolderIn(env),
  ...Record.map(hosts, ({ folder }) => path.resolve(...folder(env, homeIn(env)))),
})
