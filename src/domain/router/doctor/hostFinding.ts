import { type HostId, hosts } from "../hosts/Host.js"
import type { HookTrial, Installation, Obstacle } from "../install/Installation.js"
import { type Finding, note, ok, problem } from "./Finding.js"

export const obstacleFinding = (host: HostId, file: string, obstacle: Obstacle): Finding => {
  const { name } = hosts[host]
  return obstacle._tag === "SwitchedOff"
    ? problem(`${name}: ${file} switches the hook off`, `Change ${obstacle.setting} in it.`)
    : problem(
        `${name}: ${file}:${obstacle.line} has a ${obstacle.extra}, so ${name} can't load that file`,
        `Take out every ${obstacle.extra}.`,
      )
}

/** The first thing that is wrong with a file that has hooks of ours. */
export const hostFinding = (host: HostId, found: Installation, trial: HookTrial): Finding => {
  const { name } = hosts[host]
  const { file, unhooked, obstacle } = found
  const install = `Run turnout install ${host}${found.isForProject ? " --project" : ""}.`
  if (trial === "no script")
    return problem(`${name}: the hook in ${file} does nothing, since its script is not on this machine`, install)
  if (trial === "silent")
    return problem(
      `${name}: the hook in ${file} gave no answer to a sample prompt`,
      `The package or Node has moved. ${install}`,
    )
  if (obstacle !== undefined) return obstacleFinding(host, file, obstacle)
  if (unhooked.length > 0)
    return problem(`${name}: ${file} has no hook on ${unhooked.join(", ")}, which this version needs`, install)
  if (trial === "untried")
    return note(`${name}: the hook in ${file} is not as this version writes it, and was not tried`, install)
  return ok(`${name}: installed in ${file}, and the hook answers`, found.userMust)
}
