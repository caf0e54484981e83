import * as Schema from "effect/Schema"
import { Dictionary } from "../../base/schema/Dictionary.js"
import { VariableName } from "../../base/schema/VariableName.js"
import { Price } from "../record/Setup.js"
import { Variant } from "../Variant.js"

export const Name = Schema.NonEmptyString.annotations({ description: "text" })

/** A key that may be left out, with the description that editors show for it. */
export const optional = <S extends Schema.Schema.Any>(schema: S, description: string): Schema.optional<S> =>
  Schema.optional(schema).annotations({ description })

export const required = <S extends Schema.Schema.Any>(schema: S, description: string): Schema.propertySignature<S> =>
  Schema.propertySignature(schema).annotations({ description })

const wholeNumber = (least: number, most: number): Schema.Schema<number> =>
  Schema.Int.pipe(Schema.between(least, most, { description: `a whole number from ${least} to ${most}` }))

export const Repeats: Schema.Schema<number> = wholeNumber(1, 100)

export const Variants = Schema.NonEmptyArray(Variant).pipe(
  Schema.filter((listed) => new Set(listed).size === listed.length || "expected each variant once"),
)

export const Limits = Schema.Struct({
  concurrency: optional(wholeNumber(1, 1024), "Calls under way at once. Default 16."),
  requests_per_minute: optional(wholeNumber(1, 1e9), "Calls in any 60 seconds, retries included. Default 1200."),
  tokens_per_second: optional(wholeNumber(1, 1e12), "Input tokens in any second. Default 250000."),
  timeout_seconds: optional(
    Schema.Number.pipe(Schema.between(0.01, 3600)),
    "For each attempt. Default 10 for Jev and http, 60 for a chat model or a command.",
  ),
  retries: optional(wholeNumber(0, 100), "Further attempts after a rate limit, server error or timeout. Default 3."),
})
export type Limits = typeof Limits.Type

const anyBackend = {
  variants: optional(Variants, "Default: the study's for the candidate, [V0] for the incumbent."),
  repeats: optional(Repeats, "Default: the study's for the candidate, 1 for the incumbent."),
}

const calledBackend = {
  limits: optional(Limits, "Overrides the study's limits for this backend."),
  ...anyBackend,
}

const answers = optional(Dictionary(Name), "For each question, and for confidence: its path in the reply, as in a.b.0")

const Address = Schema.String.pipe(
  Schema.pattern(/^https?:\/\//, { description: "an address that starts with http:// or https://" }),
)

const remoteBackend = {
  base_url: optional(Address, "Default: TYPESAFE_BASE_URL, ANTHROPIC_BASE_URL or OPENAI_BASE_URL, else the maker's."),
  api_key_env: optional(VariableName, "Default: TYPESAFE_API_KEY, ANTHROPIC_API_KEY or OPENAI_API_KEY."),
  expect_model: optional(Name, "The model that replies must name. An answer from another blocks the verdict."),
  price: optional(
    Schema.Struct({ input: Price.fields.input, output: optional(Price.fields.output, "Default 0.") }),
    "US dollars for a million tokens.",
  ),
  ...calledBackend,
}

const JevSpec = Schema.Struct({
  backend: required(Schema.Literal("jev"), "Jev, or any server with its route."),
  model: optional(Name, "Default jev-1.13.0."),
  ...remoteBackend,
})

const chatBackend = {
  model: required(Name, "The model's name on that server."),
  prompt: optional(Name, "A file with the production prompt, sent unchanged. Default: one made from the questions."),
  request: optional(Dictionary(Schema.Unknown), "Further fields for the request's body. Null takes one of ours out."),
  answers,
  ...remoteBackend,
}

const ChatSpec = Schema.Union(
  Schema.Struct({ backend: required(Schema.Literal("anthropic"), "Anthropic's Messages API."), ...chatBackend }),
  Schema.Struct({ backend: required(Schema.Literal("openai"), "Any /chat/completions server."), ...chatBackend }),
)

const HttpSpec = Schema.Struct({
  backend: required(Schema.Literal("http"), "Your own service."),
  url: required(Address, "Where each row is posted."),
  headers: optional(
    Dictionary(Schema.String),
    "A dollar sign and a name in braces stand for that environment variable.",
  ),
  body: optional(Schema.Unknown, 'JSON with "{{column}}" where a row\'s values go. Default: the state.'),
  answers,
  ...calledBackend,
})
export type HttpSpec = typeof HttpSpec.Type

const CommandSpec = Schema.Struct({
  backend: required(Schema.Literal("command"), "Your own program: a state a line in, an answer a line out."),
  run: required(Schema.NonEmptyArray(Name), "The program and its arguments. No shell reads them."),
  cwd: optional(Name, "The folder that it runs in. Default: the study file's."),
  answers,
  ...calledBackend,
})

export const ColumnSpec = Schema.Struct({
  backend: required(Schema.Literal("column"), "What production logged."),
  column: required(Name, "The column with the answer to the first question."),
  answers: optional(Dictionary(Name), "For each further question, and for confidence: its column."),
  ...anyBackend,
})

export const LocalSpec = Schema.Struct({
  backend: required(Schema.Literal("local"), "The embedded model, trained on the spot."),
  train: optional(Name, "Labelled rows to train on, in the data file's shape. Default: cross-validation on the data."),
  ...anyBackend,
})

export const RouterSpec = Schema.Struct({
  backend: required(Schema.Literal("router"), "turnout's own router."),
  strategy: optional(Schema.Literal("cascade", "rules", "main-agent"), "Default cascade."),
  ...anyBackend,
})

export const BackendSpec = Schema.Union(
  JevSpec,
  ...ChatSpec.members,
  HttpSpec,
  CommandSpec,
  ColumnSpec,
  LocalSpec,
  RouterSpec,
)
export type BackendSpec = typeof BackendSpec.Type
export type ColumnSpec = typeof ColumnSpec.Type
export type LocalSpec = typeof LocalSpec.Type
export type RouterSpec = typeof RouterSpec.Type

/** A backend that answers from outside this process, and whose answers are cached. */
export type RemoteSpec = Exclude<BackendSpec, ColumnSpec | LocalSpec | RouterSpec>
