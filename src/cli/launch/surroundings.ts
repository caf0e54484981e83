import { orElse } from "../../domain/base/orElse.js"

/** What must be true of a process before any bundle can load in it. */

/** The bundles need `process.getBuiltinModule`, which came in Node 20.16 and 22.3. */
export const isNodeTooOld = (): boolean => typeof process.getBuiltinModule !== "function"

export const isWorkingFolderGone = (): boolean => orElse(process.cwd, undefined) === undefined
