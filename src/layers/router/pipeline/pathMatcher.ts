import picomatch from "picomatch/posix.js"
import type { PipelineId } from "../../../domain/router/routing/Pipeline.js"

/** As in `.gitignore`, a glob may start with a slash, and one that names a folder takes all that lies in it. */
const matches = (glob: string, path: string): boolean => {
  const bare = glob.replace(/^\.?\/|\/$/g, "") || "**"
  return picomatch(bare.startsWith("!") ? bare : [bare, `${bare}/**`], { dot: true })(path)
}

/** The pipeline of the first glob that a path matches. */
export const pipelineFor = (
  rules: ReadonlyArray<readonly [string, PipelineId]>,
  path: string,
): PipelineId | undefined => rules.find(([glob]) => matches(glob, path))?.[1]
