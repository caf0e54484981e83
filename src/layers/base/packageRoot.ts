import * as path from "node:path"

/** The folder with our package.json. This module is three deep in `src`, in `dist` and in the bundles alike. */
export const packageRoot: string = path.resolve(import.meta.dirname, "../../..")
