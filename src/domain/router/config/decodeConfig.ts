import { isRepositoryConfig, isUserConfig } from "../guards.js"
import type { RepositoryConfig, UserConfig } from "./ConfigFile.js"
import { type Decoded, type PlaceOf, salvageRepositoryConfig, salvageUserConfig } from "./salvageConfig.js"
import { stageIssue } from "./stageIssue.js"

export type Decode<A> = (value: unknown, placeOf: PlaceOf) => Decoded<A>

export const decodeUserConfig: Decode<UserConfig> = (value, placeOf) =>
  isUserConfig(value) && !stageIssue(value) ? { config: value, problems: [] } : salvageUserConfig(value, placeOf)

export const decodeRepositoryConfig: Decode<RepositoryConfig> = (value, placeOf) =>
  isRepositoryConfig(value) && !stageIssue(value)
    ? { config: value, problems: [] }
    : salvageRepositoryConfig(value, placeOf)
