import { lstatSync, symlinkSync } from "node:fs"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { writeAtomically } from "../../../src/layers/base/disk.js"
import { writeStreamed } from "../../../src/layers/base/writeStreamed.js"
import { sandbox } from "../../support/sandbox.js"

it.effect.each([
  ["writeAtomically", (file: string) => writeAtomically(file, "text")],
  ["writeStreamed", (file: string) => writeStreamed(file, Stream.make("te", "xt"))],
] as const)("%s makes the folder that a dangling link points into, and keeps the link", ([, write]) =>
  Effect.gen(function* () {
    const box = sandbox()
    symlinkSync("not/yet/there.txt", box.path("link"))
    yield* write(box.path("link"))
    expect([box.read("not/yet/there.txt"), lstatSync(box.path("link")).isSymbolicLink()]).toEqual(["text", true])
  }),
)
