import { execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs"
import { type AddressInfo, createServer } from "node:net"
import { tmpdir } from "node:os"
import { delimiter, join } from "node:path"
import pg from "pg"

export const password = "canary/pass#9"

export const program = (name: string): string => {
  const debian = "/usr/lib/postgresql"
  const versions = existsSync(debian) ? readdirSync(debian).map((version) => join(debian, version, "bin")) : []
  const found = [...(process.env.PATH ?? "").split(delimiter), ...versions]
    .map((bin) => join(bin, name))
    .find(existsSync)
  if (found === undefined) throw new Error(`PostgreSQL's ${name} is not installed`)
  return found
}

export const freePort = async (): Promise<number> => {
  const server = createServer().listen(0, "127.0.0.1")
  await once(server, "listening")
  const { port } = server.address() as AddressInfo
  await once(server.close(), "close")
  return port
}

export interface Postgres {
  readonly url: string
  readonly port: number
  /** Holds its socket, and its data under `data`. */
  readonly folder: string
  readonly query: (sql: string) => Promise<pg.QueryResult>
  readonly stop: () => Promise<void>
}

/** A new server on loopback that asks for a password. */
export const startPostgres = async (): Promise<Postgres> => {
  const folder = mkdtempSync(join(tmpdir(), "turnout-postgres-"))
  // The server refuses to run as root.
  const nobody = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined
  if (nobody) chownSync(folder, nobody.uid, nobody.gid)
  const options = { ...nobody, cwd: folder, env: { LC_ALL: "C" } }
  writeFileSync(join(folder, "password"), password, { mode: 0o644 })
  const init = ["-D", "data", "-U", "tester", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--no-sync"]
  execFileSync(program("initdb"), init, options)

  const port = await freePort()
  const settings = [
    "listen_addresses=127.0.0.1",
    `port=${port}`,
    `unix_socket_directories=${folder}`,
    "fsync=off",
    "timezone=Asia/Shanghai",
    "datestyle=German",
  ]
  const server = spawn(program("postgres"), ["-D", "data", ...settings.flatMap((setting) => ["-c", setting])], options)
  await new Promise<void>((ready, fail) => {
    server.stderr.on("data", (text) => String(text).includes("ready to accept") && ready())
    server.on("exit", () => fail(new Error("PostgreSQL did not start")))
  })

  const url = `postgres://tester:${encodeURIComponent(password)}@127.0.0.1:${port}/postgres`
  const client = new pg.Client(url)
  await client.connect()
  const stop = async (): Promise<void> => {
    await client.end()
    server.kill("SIGINT")
    await once(server, "exit")
    rmSync(folder, { recursive: true })
  }
  return { url, port, folder, query: (sql) => client.query(sql), stop }
}
