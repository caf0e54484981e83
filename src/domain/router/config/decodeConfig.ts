import type { FileError } from "../../base/files/FileError.js"
import type { InputError, Place } from "../../base/files/InputError.js"
import type { JsonPath } from "../../base/files/jsonc.js"
import { isRepositoryConfig, isUserConfig } from "../guards.js"
import type { RepositoryConfig, UserConfig } from "./ConfigFile.js"
import { salvageRepositoryConfig, salvageUserConfig } from "./salvageConfig.js"
import { stageIssue } from "./stageIssue.js"

/** As much of a config as is sound, and what is wrong with the rest. */
export interface Decoded<A> {
  readonly config: A | undefined
  readonly problems: ReadonlyArray<InputError | FileError>
}

export type PlaceOf = (path: JsonPath) => Place
export type Decode<A> = (value: unknown, placeOf: PlaceOf) => Decoded<A>

export const decodeUserConfig: Decode<UserConfig> = (value, placeOf) =>
  isUserConfig(value) && !stageIssue(value) ? { config: value, problems: [] } : salvageUserConfig(value, placeOf)

export const decodeRepositoryConfig: Decode<RepositoryConfig> = (value, placeOf) =>
  isRepositoryConfig(value) && !stageIssue(value)
    ? { config: value, problems: [] }
    : salvageRepositoryConfig(value, placeOf)
