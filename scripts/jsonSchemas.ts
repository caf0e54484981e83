import * as JSONSchema from "effect/JSONSchema"
import type * as Schema from "effect/Schema"
import { RepositoryConfig, UserConfig } from "../src/domain/router/config/ConfigFile.js"
import { StudyFile } from "../src/domain/study/file/StudyFile.js"

const textOf = <A, I>(title: string, schema: Schema.Schema<A, I>): string =>
  `${JSON.stringify({ ...JSONSchema.make(schema), title }, null, 2)}\n`

export const jsonSchemas: Readonly<Record<string, string>> = {
  "schemas/config.schema.json": textOf("turnout: a user's config.json", UserConfig),
  "schemas/repository.schema.json": textOf("turnout: a repository's .turnout.json", RepositoryConfig),
  "schemas/study.schema.json": textOf("turnout: a study file", StudyFile),
}
