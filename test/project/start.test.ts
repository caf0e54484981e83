import { join } from "node:path"
import { expect, it } from "vitest"
import { projectRoot, sandbox } from "../support/sandbox.js"

it("npm start shows a raise, a challenged claim, a receipt and a study's verdict", async () => {
  const { code, stdout } = await sandbox().exec(process.execPath, [join(projectRoot, "scripts/start.mjs")])
  expect(stdout).toMatch(
    /3 files changed, so quick-dev goes on at REVIEW.*no receipt.*check fail.*check pass.*complete.*npm test passed.*report\.html/s,
  )
  expect(code).toBe(0)
})
