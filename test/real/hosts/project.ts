/** The small git project in which the scripted model works. */
import { expect, inject } from "vitest"
import { repository } from "../../support/repository.js"
import { cartProject } from "./cartProject.js"
import type { HostId } from "./drivers.js"
import { prepareHost } from "./realHost.js"

const packed = inject("packed")

/** That project, in a home where the host is ready to run. */
export const projectFor = (host: HostId) => {
  const box = repository(cartProject)
  prepareHost(box, host)
  const turnout = async (...args: Array<string>) => {
    const { code, stdout, stderr } = await box.exec(packed.bin, args)
    expect(code, stdout + stderr).toBe(0)
    return stdout
  }
  return { box, turnout, stats: async () => JSON.parse(await turnout("stats", "--json")) }
}

export const installedIn = async (host: HostId, ...flags: Array<string>) => {
  const project = projectFor(host)
  await project.turnout("install", host, ...flags)
  return project
}
