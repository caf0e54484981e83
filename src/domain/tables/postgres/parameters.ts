/**
 * Connection parameters from where libpq, and so `psql`, takes them: an address, a service file and the `PG*`
 * variables. The driver's own parser knows neither several hosts nor most of these. A `Left` never quotes the address.
 */

import * as Either from "effect/Either"
import { orElse } from "../../base/orElse.js"

/** By libpq's keywords, such as `host` and `sslmode`. */
export type Parameters = ReadonlyMap<string, string>

/** Each keyword that is followed, and its variable. */
export const variables: ReadonlyMap<string, string> = new Map([
  ...["host", "hostaddr", "port", "user", "password", "passfile", "service", "options", "connect_timeout"]
    .concat(["sslmode", "sslrootcert", "sslcert", "sslkey", "sslcrl", "sslnegotiation", "requiressl", "gssencmode"])
    .map((keyword) => [keyword, `PG${keyword.toUpperCase()}`] as const),
  ["dbname", "PGDATABASE"],
  ["application_name", "PGAPPNAME"],
  ["channel_binding", "PGCHANNELBINDING"],
  ["target_session_attrs", "PGTARGETSESSIONATTRS"],
  ["ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION"],
  ["timezone", "PGTZ"],
])

type Pair = readonly [keyword: string, value: string]

const malformed = "expected postgres://user:password@host:5432/database, with / ? in the password as %2F %3F"

/** SQLAlchemy names its driver in the scheme. */
const uri =
  /^postgres(?:ql)?(?:\+\w+)?:\/\/(?:([^:/?]*)(?::([^/?]*))?@)?([^/?@]*)(?:\/([^?@]*))?(?:\?([^=@]*(?:=.*)?))?$/

const unescaped = (text = ""): string => orElse(() => decodeURIComponent(text), text)

const uriPairs = (address: string): ReadonlyArray<Pair> | undefined => {
  const [whole, user, password, servers = "", dbname, query = ""] = uri.exec(address) ?? []
  const hosts = servers.split(",").map((server) => /^(?:\[(.*)\]|([^:]*))(?::(\d*))?$/.exec(server))
  if (whole === undefined || hosts.includes(null)) return undefined
  const host = hosts.map((found) => found?.[1] ?? found?.[2]).join()
  const port = hosts.map((found) => found?.[3]).join()
  const asked = query.split("&").map((pair) => pair.split(/=(.*)/, 2))
  return [...Object.entries({ user, password, host, port, dbname }), ...asked].map(([keyword, value]) => [
    unescaped(keyword),
    unescaped(value),
  ])
}

const keywordPair = /(\w+)\s*=\s*(?:'((?:[^'\\]|\\.)*)'|((?:[^\s\\]|\\.)*))\s*/gy

/** `host=db user=me password='a b'`. */
const keywordPairs = (address: string): ReadonlyArray<Pair> | undefined =>
  address.replace(keywordPair, "") === ""
    ? Array.from(address.matchAll(keywordPair), ([, keyword = "", quoted, bare = ""]) => [
        keyword,
        (quoted ?? bare).replace(/\\(.)/g, "$1"),
      ])
    : undefined

/** Other tools' keywords, such as Prisma's `schema`, are passed over, unless they seem to ask for encryption. */
const isUnknownAboutTls = (keyword: string): boolean =>
  /ssl|tls|encrypt/.test(keyword) &&
  !variables.has(keyword) &&
  !["ssl", "sslpassword", "sslsni", "sslcompression", "ssl_max_protocol_version"].includes(keyword)

const checked = (pairs: ReadonlyArray<Pair>): Either.Either<Parameters, string> => {
  // `?ssl` alone asks for it.
  const named = pairs.map(
    ([keyword, value]): Pair => [keyword.toLowerCase(), value || (keyword === "ssl" ? "true" : "")],
  )
  const [unknown] = named.find(([keyword]) => isUnknownAboutTls(keyword)) ?? []
  return unknown === undefined
    ? Either.right(new Map(named.filter(([, value]) => value !== "")))
    : Either.left(`${unknown} is not a known parameter. To encrypt, write sslmode=require`)
}

export const addressParameters = (address: string): Either.Either<Parameters, string> =>
  Either.fromNullable(uriPairs(address.trim()) ?? keywordPairs(address.trim()), () => malformed).pipe(
    Either.flatMap(checked),
  )

/** The section `[service]` of a `pg_service.conf`. */
export const serviceParameters = (text: string, service: string): Either.Either<Parameters, string> => {
  const section = text.split(/^\s*\[/m).find((part) => part.startsWith(`${service}]`))
  if (section === undefined) return Either.left(`the service "${service}" is in no service file`)
  const lines = section.matchAll(/^[ \t]*(\w+)[ \t]*=(.*)/gm)
  return checked(Array.from(lines, ([, keyword = "", value = ""]) => [keyword, value.trim()]))
}

/** The password of the first line of a `.pgpass` that fits host, port, database and user. */
export const filedPassword = (text: string, wanted: ReadonlyArray<string>): string | undefined =>
  text
    .split(/\r?\n/)
    .map((line) => Array.from(line.matchAll(/((?:[^:\\]|\\.)*):?/g), ([, field = ""]) => field.replace(/\\(.)/g, "$1")))
    .find((fields) => wanted.every((value, at) => fields[at] === "*" || fields[at] === value))?.[wanted.length]
