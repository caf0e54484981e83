/** What the agent has edited, as counts. It holds no content, and stays small however many edits come. */

import * as Schema from "effect/Schema"
import { digestOf } from "../../base/hash.js"
import { tail } from "../../base/text/clip.js"
import { isDocument } from "../check/documents.js"
import { type PipelineId, pipelineIds } from "../routing/Pipeline.js"

/** Past this many files of a kind, no more are told apart. */
export const mostFiles = 1000
const longestPath = 120

export const Change = Schema.Struct({
  /** Digests of the paths of the files whose size decides. */
  code: Schema.Array(Schema.Number),
  /** The lines added to and removed from those. */
  lines: Schema.Number,
  /** Digests of the other paths: documents, and files that the team's `paths` match. */
  others: Schema.Array(Schema.Number),
  /** Each pipeline that the team's `paths` ask for, with the first file that matched. */
  matches: Schema.Array(Schema.Struct({ pipeline: Schema.Literal(...pipelineIds), path: Schema.String })),
})
export type Change = typeof Change.Type

export const noChange: Change = { code: [], lines: 0, others: [], matches: [] }

/** An edited file inside the project. */
export interface ProjectEdit {
  /** From the project's root, with forward slashes. */
  readonly path: string
  readonly lines: number
  /** The pipeline of the first of the team's `paths` that it matches. */
  readonly pipeline: PipelineId | undefined
}

const union = (first: ReadonlyArray<number>, second: ReadonlyArray<number>): ReadonlyArray<number> =>
  [...new Set([...first, ...second])].slice(0, mostFiles)

export const combine = (first: Change = noChange, second: Change = noChange): Change => ({
  code: union(first.code, second.code),
  lines: first.lines + second.lines,
  others: union(first.others, second.others),
  matches: [
    ...first.matches,
    ...second.matches.filter((match) => first.matches.every(({ pipeline }) => pipeline !== match.pipeline)),
  ],
})

export const changeOf = ({ path, lines, pipeline }: ProjectEdit): Change => {
  const file = [digestOf(path)]
  if (pipeline === undefined && !isDocument(path)) return { ...noChange, code: file, lines }
  const isDocumentation = pipeline === undefined || pipeline === "docs-only"
  return { ...noChange, others: file, matches: isDocumentation ? [] : [{ pipeline, path: tail(path, longestPath) }] }
}

export const fileCount = ({ code, others }: Change = noChange): number =>
  Math.min(code.length + others.length, mostFiles)

export const isOnlyDocuments = ({ code, others, matches }: Change = noChange): boolean =>
  others.length > 0 && code.length === 0 && matches.length === 0
