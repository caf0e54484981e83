import * as path from "node:path"
import { fileNameOf, type SessionId } from "../../../domain/router/pipeline/SessionId.js"

export const sessionsFolder = (home: string): string => path.join(home, "sessions")

export const stateFile = (home: string, id: SessionId): string =>
  path.join(sessionsFolder(home), `${fileNameOf(id)}.json`)

/** Apart from the state, so that resetting one leaves the other. */
export const turnFile = (home: string, id: SessionId): string =>
  path.join(sessionsFolder(home), `${fileNameOf(id)}.turn.json`)
