import { readFileSync } from "node:fs"
import { expect, it } from "vitest"
import { buildModel } from "../../scripts/model/buildModel.js"
import { encodeModel } from "../../src/layers/classifier/modelFile.js"
import { shippedFile } from "../../src/layers/router/model/routeModelFile.js"

it("ships the weights that `npm run train` builds from the corpus", () => {
  expect(encodeModel("shipped", buildModel()).equals(readFileSync(shippedFile))).toBe(true)
})
