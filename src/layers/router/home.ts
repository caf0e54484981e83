/** Free of Effect and of the hosts, since the launcher needs these before any bundle loads. */
import * as path from "node:path"

export const homeIn = (env: NodeJS.ProcessEnv): string =>
  (process.platform === "win32" ? env.USERPROFILE : env.HOME) || process.getBuiltinModule("os").homedir()

export const turnoutFolderIn = (env: NodeJS.ProcessEnv): string =>
  path.resolve(env.TURNOUT_HOME || path.join(homeIn(env), ".turnout"))
