import { pluginFile } from "../../install/pluginFile.js"
import type { Setup } from "../../install/Setup.js"
import { pluginSource } from "./plugin.js"

export const setup: Setup = { projectSearch: "up to the root", format: pluginFile(pluginSource) }
