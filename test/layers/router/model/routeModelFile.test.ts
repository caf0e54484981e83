import { readFileSync, statSync } from "node:fs"
import { join } from "node:path"
import { gunzipSync } from "node:zlib"
import { assert, describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as FastCheck from "effect/FastCheck"
import * as Option from "effect/Option"
import { train } from "../../../../src/domain/classifier/linear/train.js"
import { decodeModel, encodeModel } from "../../../../src/layers/classifier/modelFile.js"
import { foldersIn } from "../../../../src/layers/router/folders.js"
import { layerFile, shippedFile } from "../../../../src/layers/router/model/routeModelFile.js"
import { RouteModel } from "../../../../src/services/router/model/RouteModel.js"
import { Paths } from "../../../../src/services/router/Paths.js"
import { projectRoot, sandbox } from "../../../support/sandbox.js"

const routes = train([], { classes: 10, keys: 1, epochs: 1, rate: 1, dropout: 0, margin: 0, bayes: 0 })
const sound = encodeModel("personal", { routes, temperature: 1 })
const newer = Buffer.from(sound).fill(2, 4, 5)

const askWith = (personal: Uint8Array | undefined, name = "personal-model.bin", prompt = "commit and push") => {
  const box = sandbox()
  if (personal) box.write(`~/.turnout/${name}`, personal)
  return Effect.flatMap(RouteModel, (model) =>
    Effect.all({ status: model.status, guess: model.guess({ prompt }) }),
  ).pipe(Effect.provide(layerFile), Effect.provideService(Paths, foldersIn(box.env)))
}

describe("a model file", () => {
  it("gives back its numbers and arrays", () => {
    const model = { odd: Int8Array.of(-1, 2, 3), nested: { wide: Uint32Array.of(2 ** 31) }, scale: 0.1 }
    expect(decodeModel("personal", encodeModel("personal", model))).toEqual(Either.right(model))
  })

  const place = FastCheck.oneof(FastCheck.nat(200), FastCheck.nat(sound.length - 1))

  it.prop("is refused with any one bit changed", [place, FastCheck.nat(7)], ([at, bit]) => {
    const damaged = Buffer.from(sound)
    damaged[at] ^= 1 << bit
    assert.isTrue(Either.isLeft(decodeModel("personal", damaged)))
  })

  it("is refused where the shipped one is cut short", () => {
    expect(decodeModel("shipped", readFileSync(shippedFile).subarray(0, -4))).toEqual(Either.left("it is damaged"))
  })

  it("ships in at most 2 MB", () => {
    expect(statSync(shippedFile).size).toBeLessThanOrEqual(2_000_000)
  })
})

describe("the file layer", () => {
  it.effect("uses a personal model that release 0.1.0 wrote", () => {
    const stored = gunzipSync(readFileSync(join(projectRoot, "test/fixtures/format1/model/personal-model.bin.gz")))
    return Effect.map(askWith(stored, undefined, "give payroll the sniff"), ({ status, guess }) => {
      expect([status.inUse, guess.pipeline]).toEqual(["personal", "review-only"])
      expect(guess.confidence).toBeGreaterThan(0.88)
    })
  })

  it.effect.each([
    { personal: undefined, inUse: "shipped" },
    { personal: sound, inUse: "personal" },
  ])("uses the $inUse model", ({ personal, inUse }) =>
    Effect.map(askWith(personal), ({ status }) => expect(status).toEqual({ inUse, damage: Option.none() })),
  )

  it.effect.each([
    { fault: "empty", personal: new Uint8Array(), problem: "not a personal model" },
    { fault: "cut short", personal: sound.subarray(0, 1000), problem: "it is damaged" },
    { fault: "a copy of the shipped one", personal: readFileSync(shippedFile), problem: "not a personal model" },
    { fault: "newer", personal: newer, problem: "its format is 2" },
    { fault: "a folder", personal: sound, name: "personal-model.bin/inside", problem: "it is a folder" },
  ])("falls back, and says why, where the personal model is $fault", ({ personal, name, problem }) =>
    Effect.map(askWith(personal, name), ({ status, guess }) => {
      expect([status.inUse, guess.pipeline]).toEqual(["shipped", "chat"])
      expect(Option.getOrThrow(status.damage).message).toContain(problem)
    }),
  )
})
