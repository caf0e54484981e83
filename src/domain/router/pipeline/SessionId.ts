import type * as Brand from "effect/Brand"

/** A host's id of a session, short enough to name a file and with no path in it. */
export type SessionId = string & Brand.Brand<"SessionId">

/** Escapes all but lower-case letters, digits, `-` and `_`, so no file system takes two ids for one. */
export const fileNameOf = (id: string): string =>
  id.replace(/[^a-z0-9_-]/g, (character) => `%${character.charCodeAt(0).toString(16).padStart(4, "0")}`)

const isSessionId = (id: unknown): id is SessionId =>
  typeof id === "string" && /^[^/\\]{1,200}$/.test(id) && id.trim() !== "" && fileNameOf(id).length <= 220

export const sessionIdOf = (id: unknown): SessionId | undefined => (isSessionId(id) ? id : undefined)

export const sessionIdOfFileName = (name: string): SessionId | undefined =>
  sessionIdOf(name.replace(/%([0-9a-f]{4})/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16))))
