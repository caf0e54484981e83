/** Builds the shipped weights from the corpus. The same corpus always gives the same bytes. */
import { writeFileSync } from "node:fs"
import { encodeModel } from "../../src/layers/classifier/modelFile.js"
import { shippedFile } from "../../src/layers/router/model/routeModelFile.js"
import { buildModel } from "./buildModel.js"

const bytes = encodeModel("shipped", buildModel())
writeFileSync(shippedFile, bytes)
console.log(`${shippedFile}: ${Math.round(bytes.length / 1024)} kB`)
