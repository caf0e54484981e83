/** Each address is given to `psql` and to turnout, and the server's `pg_stat_ssl` says how each one came in. */
import { chmodSync, chownSync, copyFileSync, statSync, writeFileSync } from "node:fs"
import * as ConfigProvider from "effect/ConfigProvider"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { afterAll, beforeAll, expect, it, vi } from "vitest"
import { layerPostgres } from "../../../src/layers/tables/postgres/database.js"
import { Database } from "../../../src/services/tables/Database.js"
import { freePort, type Postgres, password, program, startPostgres } from "../../support/postgres.js"
import { sandbox } from "../../support/sandbox.js"

const box = sandbox()
const servers: Record<string, Postgres> = {}
let closedPort: number

const certify = (name: string, subject: string, signed: boolean) =>
  box.exec("openssl", [
    ...["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj", `/CN=${subject}`],
    ...["-out", `${name}.crt`, "-keyout", `${name}.key`],
    ...(signed ? ["-CA", "ca.crt", "-CAkey", "ca.key", "-addext", "basicConstraints=CA:FALSE"] : []),
  ])

beforeAll(async () => {
  vi.stubEnv("HOME", box.home)
  await certify("ca", "ca", false)
  await certify("other", "other", false)
  await certify("server", "127.0.0.1", true)
  await certify("client", "by_certificate", true)
  chmodSync(box.path("client.key"), 0o600)
  ;[servers.tls, servers.plain] = [await startPostgres(), await startPostgres()]
  closedPort = await freePort()

  const { folder, query } = servers.tls
  const { uid, gid } = statSync(folder)
  for (const name of ["server.crt", "server.key", "ca.crt"]) {
    copyFileSync(box.path(name), `${folder}/data/${name}`)
    chownSync(`${folder}/data/${name}`, uid, gid)
  }
  for (const role of ["tls_only", "plain_only", "by_certificate"])
    await query(`CREATE USER ${role} PASSWORD '${password}'`)
  writeFileSync(
    `${folder}/data/pg_hba.conf`,
    `local all tester scram-sha-256
     host all tester 127.0.0.1/32 scram-sha-256
     hostssl all tls_only 127.0.0.1/32 scram-sha-256
     hostnossl all plain_only 127.0.0.1/32 scram-sha-256
     hostssl all by_certificate 127.0.0.1/32 cert`,
  )
  await query("ALTER SYSTEM SET ssl = on")
  await query("ALTER SYSTEM SET ssl_ca_file = 'ca.crt'")
  await query("SELECT pg_reload_conf()")
  await vi.waitUntil(async () => (await query("SHOW ssl")).rows[0].ssl === "on", 10_000)
  await servers.plain.query("ALTER USER tester SET default_transaction_read_only = on")
  box.write("services", fill("[a]\nport=CLOSED\n[app]\nhost=127.0.0.1\nport=TLS\nuser=tester\nsslmode=disable\n"))
  chmodSync(box.write("passwords", fill(`127.0.0.1:1:*:*:wrong\n127.0.0.1:TLS:*:tester:${password}\n`)), 0o600)
}, 120_000)
afterAll(() => Promise.all(Object.values(servers).map(({ stop }) => stop())))

const fill = (text: string) =>
  text
    .replaceAll("TLS", `${servers.tls.port}`)
    .replaceAll("PLAIN", `${servers.plain.port}`)
    .replaceAll("CLOSED", `${closedPort}`)
    .replaceAll("SOCKET", servers.tls.folder)
    .replaceAll("FILES", box.cwd)

const sql =
  "SELECT CASE WHEN ssl THEN 'encrypted' ELSE 'clear' END AS how FROM pg_stat_ssl WHERE pid = pg_backend_pid()"

const environment = (given: Record<string, string>) =>
  Object.fromEntries(
    Object.entries({ PGPASSWORD: password, PGDATABASE: "postgres", ...given }).map(([name, value]) => [
      name,
      fill(value),
    ]),
  )

const byPsql = async (address: string, env: Record<string, string>) => {
  const args = ["-XAtw", "-c", sql, ...(address ? [fill(address)] : [])]
  return (await box.exec(program("psql"), args, { env: environment(env) })).stdout.trim() || "refused"
}

const byTurnout = (address: string, env: Record<string, string> = {}) =>
  Effect.flatMap(Database, (database) => Stream.runCollect(database.rows(sql))).pipe(
    Effect.provide(layerPostgres),
    Effect.match({ onSuccess: (rows) => [...rows][0]?.how, onFailure: ({ reason }) => `refused: ${reason}` }),
    Effect.withConfigProvider(
      ConfigProvider.fromMap(new Map(Object.entries(environment({ ...env, DATABASE_URL: address })))),
    ),
    Effect.runPromise,
  )

const bothGive = async (outcome: string, address: string, env: Record<string, string> = {}) => {
  expect(await byPsql(address, env)).toBe(outcome)
  expect(await byTurnout(address, env)).toMatch(new RegExp(`^${outcome}`))
}

const [tls, plain] = ["postgres://tester@127.0.0.1:TLS/", "postgres://tester@127.0.0.1:PLAIN/"]
const [ca, other] = ["sslrootcert=FILES/ca.crt", "sslrootcert=FILES/other.crt"]
const [E, C, R] = ["encrypted", "clear", "refused"]
const modes = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"]

it.each(
  (
    [
      [`${tls}?`, [C, C, E, E, R, R]],
      [`${tls}?${ca}&`, [C, C, E, E, E, E]],
      [`${tls}?${other}&`, [C, C, C, R, R, R]],
      [`postgres://tester@localhost:TLS/?${ca}&hostaddr=127.0.0.1&`, [C, C, E, E, E, R]],
      [`${plain}?${ca}&`, [C, C, C, R, R, R]],
      [`postgres://tls_only@127.0.0.1:TLS/?${ca}&`, [R, E, E, E, E, E]],
      [`postgres://plain_only@127.0.0.1:TLS/?${ca}&`, [C, C, C, R, R, R]],
    ] as const
  ).flatMap(([address, outcomes]) => modes.map((mode, at) => [`${address}sslmode=${mode}`, outcomes[at]])),
)("%s is %s", (address, outcome) => bothGive(outcome, address))

it.each<[string, Record<string, string>, string]>([
  [tls, {}, E],
  [plain, {}, C],
  [`${tls}?ssl=true`, { PGSSLMODE: "disable" }, E],
  [`${plain}?ssl=true`, {}, R],
  [`${plain}?ssl=require`, {}, R],
  [`${plain}?sslmod=require`, {}, R],
  [`${plain}?sslmode=requird`, {}, R],
  [`${plain}?gssencmode=require`, {}, R],
  [`${plain}?channel_binding=require`, {}, R],
  [`${tls}?channel_binding=require`, {}, E],
  [tls, { PGSSLMODE: "disable" }, C],
  [tls, { PGSSLMODE: "require" }, E],
  [plain, { PGSSLMODE: "require" }, R],
  [plain, { PGREQUIRESSL: "1" }, R],
  [`${tls}?sslmode=disable`, { PGSSLMODE: "require" }, C],
  [tls, { PGSSLMODE: "verify-full", PGSSLROOTCERT: "FILES/ca.crt" }, E],
  ["", { PGHOST: "127.0.0.1", PGPORT: "TLS", PGUSER: "tester" }, E],
  ["", { PGSERVICE: "app", PGSERVICEFILE: "FILES/services", PGSSLMODE: "require" }, C],
  [tls, { PGPASSWORD: "", PGPASSFILE: "FILES/passwords" }, E],
  ["host=127.0.0.1 port = TLS user='tester' sslmode=require", {}, E],
  ["postgres://tester@/?host=SOCKET&port=TLS&sslmode=require", {}, C],
  ["postgres://by_certificate@127.0.0.1:TLS/?sslcert=FILES/client.crt&sslkey=FILES/client.key", {}, E],
  ["postgres://by_certificate@127.0.0.1:TLS/", {}, R],
  ["postgres://tester@127.0.0.1:CLOSED,127.0.0.1:TLS/", {}, E],
  ["postgres://tester@127.0.0.1:PLAIN,127.0.0.1:TLS/", {}, C],
  ["postgres://tester@127.0.0.1:CLOSED,127.0.0.1:PLAIN/?sslmode=require", {}, R],
  ["postgres://tester@127.0.0.1:PLAIN,127.0.0.1:TLS/?sslmode=require", {}, R],
  ["postgres://tester@127.0.0.1:PLAIN,127.0.0.1:TLS/?target_session_attrs=read-write", {}, E],
  ["postgres://tester@127.0.0.1:PLAIN,127.0.0.1:TLS/?target_session_attrs=prefer-standby", {}, C],
])("%s with %j is %s", (address, env, outcome) => bothGive(outcome, address, env))

it.each(["ssl=require", "ssl=1", "sslMode=require", "sslmode=no-verify", "schema=public", "ssl=true&sslmode=disable"])(
  "other drivers' %s is encrypted too",
  async (query) => expect(await byTurnout(`${tls}?${query}`)).toBe(E),
)

it("names each host with what stopped it", async () =>
  expect(await byTurnout("postgres://tester:wrong@127.0.0.1:CLOSED,127.0.0.1:TLS/")).toMatch(
    /:\d+: connect ECONNREFUSED [^;]*; 127.0.0.1:\d+: password authentication failed[^;]*$/,
  ))
