import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { Converter } from "opencc-js"
import { expect, it } from "vitest"
import { projectRoot } from "../support/sandbox.js"

it("the Chinese that the study and the labelling screen print is Simplified", () => {
  const simplified = Converter({ from: "t", to: "cn" })
  const lines = readdirSync(join(projectRoot, "src"), { recursive: true, encoding: "utf8" })
    // These three read users' text, in both scripts.
    .filter((file) => /\/(study|labelling)\/.*\.ts$/.test(file) && !/(sketch|chooseColumns|goldSource)\.ts$/.test(file))
    .flatMap((file) => readFileSync(join(projectRoot, "src", file), "utf8").match(/.*\p{sc=Han}.*/gu) ?? [])
  expect(lines.length).toBeGreaterThan(150)
  expect(lines.filter((line) => simplified(line) !== line)).toEqual([])
})
