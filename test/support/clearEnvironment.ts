import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import * as FastCheck from "effect/FastCheck"
import { afterAll } from "vitest"

// No test may see a key or the agent settings of the machine that it runs on.
const kept = /^(PATH|TMPDIR|NODE_ENV|VITEST.*|TINYPOOL.*|TURNOUT_TEST_.*)$/
for (const name of Object.keys(process.env)) if (!kept.test(name)) delete process.env[name]

const home = mkdtempSync(join(tmpdir(), "turnout-home-"))
process.env.HOME = home
afterAll(() => rmSync(home, { recursive: true, force: true }))

FastCheck.configureGlobal({ seed: 20260927 })
