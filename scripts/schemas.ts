/** Writes the JSON Schemas that editors check the config and study files with. */
import * as fs from "node:fs"
import { jsonSchemas } from "./jsonSchemas.js"

for (const [file, text] of Object.entries(jsonSchemas)) fs.writeFileSync(file, text)
