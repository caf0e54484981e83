/** The user's `config.json` and a repository's `.turnout.json`. The descriptions reach editors as a JSON Schema. */
import * as Schema from "effect/Schema"
import { VariableName } from "../../base/schema/VariableName.js"
import { head } from "../../base/text/clip.js"
import { languages } from "../../base/text/Language.js"
import { didYouMean } from "../../base/text/nearest.js"
import { remoteBackends } from "../../classifier/remote/RemoteBackend.js"
import { cellText } from "../../tables/cells.js"
import { strategies } from "../routing/Decision.js"
import { type PipelineId, pipelineIds, stages } from "../routing/Pipeline.js"
import { storedFormat } from "../storedFormat.js"

const mostStages = 20
const mostCommands = 20
/** Leaves room for our own lines within the smallest context that a host accepts from a hook. */
const longestBrief = 2000

export const unknownName = (what: string, name: string, names: ReadonlyArray<string>): string =>
  `unknown ${what} "${head(name, 24)}"${didYouMean(name, names)}; expected one of ${names.join(", ")}`

const oneOf = <const Names extends readonly [string, ...Array<string>]>(
  what: string,
  names: Names,
): Schema.Schema<Names[number]> =>
  Schema.Literal(...names).annotations({
    message: ({ actual }) => unknownName(what, cellText(actual), names),
  })

const described = <A>(schema: Schema.Schema<A>, description: string): Schema.optional<Schema.Schema<A>> =>
  Schema.optional(schema).annotations({ description })

const briefLength = { description: `text of 1 to ${longestBrief} characters` }
const stageCount = { description: `a list of 1 to ${mostStages} stages` }
const commandCount = { description: `a list of 1 to ${mostCommands} commands` }

const Briefs = Schema.Record({
  key: Schema.String,
  value: Schema.String.pipe(Schema.minLength(1, briefLength), Schema.maxLength(longestBrief, briefLength)),
}).annotations({ identifier: "Briefs" })

const Stages = Schema.Array(Schema.String.annotations({ examples: [...stages] }))

const PipelineChange = Schema.Struct({
  stages: described(
    Stages.pipe(Schema.minItems(1, stageCount), Schema.maxItems(mostStages, stageCount)),
    "The stages in order, in place of the built-in ones. A stage of your own is an upper-case name that has a brief.",
  ),
  briefs: described(Briefs, "What a stage does in this pipeline."),
  approve: described(Stages, "The stages after which the agent stops and waits for the user's go-ahead."),
}).annotations({ identifier: "PipelineChange" })

const Command = Schema.String.pipe(Schema.pattern(/\S/, { description: "a command" }))

const SmallChange = Schema.Struct({
  files: described(Schema.Number.pipe(Schema.between(0, 100)), "The most files. The default is 2."),
  lines: described(Schema.Number.pipe(Schema.nonNegative()), "The most added and removed lines. The default is 20."),
})

const withStages: ReadonlyArray<PipelineId> = pipelineIds.filter((id) => id !== "chat")
const PipelineChanges = Schema.partial(Schema.Record({ key: Schema.Literal(...withStages), value: PipelineChange }))

const Shared = Schema.Struct({
  $schema: Schema.optional(Schema.String),
  format: described(Schema.Literal(storedFormat), "The version of this file's format."),
  language: described(
    oneOf("language", ["auto", ...languages]),
    "The language of the table and briefs. auto follows each prompt.",
  ),
  pipelines: described(PipelineChanges, "Changes to the built-in pipelines."),
  briefs: described(Briefs, "What a stage does, in every pipeline."),
  paths: described(
    Schema.Record({ key: Schema.String, value: oneOf("pipeline", pipelineIds) }),
    "From a glob, starting at the repository's root, to the pipeline whose checks a change there needs. The first match decides, and chat means that the file doesn't count.",
  ),
  small_change: described(SmallChange, "The largest change that needs no review or test."),
})

/** A repository may shape the process, but can't name a server. Its commands run only in the agent's own shell. */
export const RepositoryConfig = Schema.Struct({
  ...Shared.fields,
  check: described(
    Schema.Union(
      Command,
      Schema.Array(Command).pipe(Schema.minItems(1, commandCount), Schema.maxItems(mostCommands, commandCount)),
    ),
    "The commands that turnout check runs, in order, in this file's folder.",
  ),
})
export type RepositoryConfig = typeof RepositoryConfig.Type

export const UserConfig = Schema.Struct({
  ...Shared.fields,
  strategy: described(oneOf("strategy", strategies), "Who decides a prompt with no tag."),
  threshold: described(
    Schema.Number.pipe(Schema.between(0, 1)),
    "A fixed threshold for cascade, in place of the adaptive one.",
  ),
  remote: described(
    oneOf("remote layer", ["off", ...remoteBackends]),
    "Where to send the prompts that the local layer is unsure of.",
  ),
  remote_model: described(Schema.String, "The remote layer's model."),
  remote_base_url: described(Schema.String, "The remote layer's server, such as http://localhost:11434/v1 for Ollama."),
  remote_api_key_env: described(VariableName, "The name of the variable that holds the key. Never the key itself."),
  remote_request: described(
    Schema.Record({ key: Schema.String, value: Schema.Unknown }),
    "Further fields for the body of the remote layer's request. Null takes one of ours out.",
  ),
})
export type UserConfig = typeof UserConfig.Type
