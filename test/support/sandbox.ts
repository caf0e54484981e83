import { spawn } from "node:child_process"
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join, resolve } from "node:path"
import { afterAll } from "vitest"

export const projectRoot = resolve(import.meta.dirname, "../..")
export const cliPath = join(projectRoot, "dist/bin/turnout.cjs")
export const hookPath = join(projectRoot, "dist/bin/turnout-hook.cjs")

export interface Exit {
  readonly code: number | null
  readonly stdout: string
  readonly stderr: string
}

export interface RunOptions {
  readonly env?: Record<string, string>
  readonly cwd?: string
  readonly input?: string | Uint8Array
}

const made: Array<string> = []
afterAll(() => {
  for (const folder of made.splice(0)) rmSync(folder, { recursive: true, force: true })
})

/** An empty home and working folder, with the built commands run in them as a user would. */
export const sandbox = () => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "turnout-")))
  made.push(root)
  const home = join(root, "home with spaces")
  const cwd = join(root, "work")
  mkdirSync(home)
  mkdirSync(cwd)
  const env = { HOME: home, PATH: process.env.PATH ?? "" }

  const start = (command: string, args: ReadonlyArray<string>, options: RunOptions = {}) => {
    const child = spawn(command, args, { cwd: options.cwd ?? cwd, env: { ...env, ...options.env } })
    const output = { stdout: "", stderr: "" }
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text) => {
        output[name] += text
      })
    }
    // A command may exit before it has read all of its input.
    child.stdin.on("error", () => {})
    const exit = new Promise<Exit>((done, fail) => {
      child.on("error", fail).on("close", (code) => done({ code, ...output }))
    })
    return { child, exit }
  }

  const exec = (command: string, args: ReadonlyArray<string>, options: RunOptions = {}) => {
    const { child, exit } = start(command, args, options)
    child.stdin.end(options.input)
    return exit
  }

  const path = (name: string) => (name.startsWith("~/") ? join(home, name.slice(2)) : resolve(cwd, name))

  return {
    root,
    home,
    cwd,
    env,
    start,
    exec,
    /** Names are relative to the working folder, or to the home with a leading `~/`. */
    path,
    turnout: (args: ReadonlyArray<string>, options?: RunOptions) => exec(process.execPath, [cliPath, ...args], options),
    read: (name: string) => readFileSync(path(name), "utf8"),
    write: (name: string, content: string | Uint8Array) => {
      mkdirSync(dirname(path(name)), { recursive: true })
      writeFileSync(path(name), content)
      return path(name)
    },
  }
}

export type Sandbox = ReturnType<typeof sandbox>

export const jsonLines = (rows: ReadonlyArray<unknown>) => rows.map((row) => `${JSON.stringify(row)}\n`).join("")
