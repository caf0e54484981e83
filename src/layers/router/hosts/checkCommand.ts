import * as fs from "node:fs"
import type { Adapter } from "../../../domain/router/hosts/Adapter.js"
import { quoted } from "../../../domain/router/install/hookCommand.js"
import type { Paths } from "../../../services/router/Paths.js"
import { homeIn } from "../home.js"
import { commandFile, entryPoint, onPath } from "./locations.js"

/** A path as one short word of a shell command. */
const word = (file: string): string => {
  const short = file.replace(`${homeIn(process.env)}/`, (home, at) => (at === 0 ? "~/" : home))
  return /^~?[\w./@+-]+$/.test(short) ? short : quoted(file)
}

/**
 * The shortest spelling of `turnout check` that runs this very package in the agent's shell: by its name, by the
 * script that `install` wrote, or by Node. A plugin has no such script, and one found there is another copy's.
 */
export const checkCommandIn = ({ shellResetsPath }: Adapter, paths: Paths["Type"], isPlugin: boolean): string => {
  const main = entryPoint("turnout")
  // Git Bash, PowerShell and cmd all take this form.
  if (process.platform === "win32") return `node "${main.replaceAll("\\", "/")}" check`
  const found = shellResetsPath ? undefined : onPath("turnout")
  if (found !== undefined && fs.realpathSync.native(found) === main) return "turnout check"
  const script = commandFile(paths)
  return `${!isPlugin && fs.existsSync(script) ? word(script) : `${word(process.execPath)} ${word(main)}`} check`
}
