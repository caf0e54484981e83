/** Runs a bundle through V8's code cache, which halves its start-up. */
import * as fs from "node:fs"
import * as path from "node:path"
import { replaceFile } from "../../layers/base/replaceFile.js"
import { turnoutFolderIn } from "../../layers/router/home.js"

export type BundleName = "cli" | "hook"

/** Set by the build. V8 checks only a source's length, and would run the cached code of another version. */
declare const bundleHashes: Readonly<Record<BundleName, string>>

const staleMillis = 30 * 24 * 60 * 60 * 1000

/**
 * The file to read a cache from, and those to try when writing it. It lies beside the bundles, so that it goes with
 * the package, and in the user's own folder where they can't write there.
 */
const placesOf = (cacheName: string): readonly [string, ...Array<string>] => {
  const own = path.join(turnoutFolderIn(process.env), "cache", cacheName)
  return fs.existsSync(own) ? [own] : [path.join(__dirname, "cache", cacheName), own]
}

interface Cache {
  readonly data: Buffer
  /** The outcomes whose code it holds, a bit for each. A first run adds none: it finds no files to read. */
  readonly outcomes: number
}

/**
 * V8 crashes on a damaged cache. The file holds it twice, since comparing the halves is far cheaper than a checksum.
 * Its last byte is the outcomes.
 */
const readCache = (file: string): Cache | undefined => {
  let descriptor: number | undefined
  try {
    descriptor = fs.openSync(file, "r")
    const { size } = fs.fstatSync(descriptor)
    const data = Buffer.allocUnsafeSlow(size >> 1)
    if (data.length === 0 || fs.readSync(descriptor, data) < data.length) return undefined
    // Fresh memory is slow to touch, so the second half goes through one small buffer.
    const piece = Buffer.allocUnsafeSlow(2 ** 16)
    for (let at = 0; at < data.length; at += piece.length) {
      const expected = data.subarray(at, at + piece.length)
      if (!expected.equals(piece.subarray(0, fs.readSync(descriptor, piece, 0, expected.length, null))))
        return undefined
    }
    return fs.readSync(descriptor, piece, 0, 1, null) === 1 ? { data, outcomes: piece[0] ?? 0 } : undefined
  } catch {
    return undefined
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor)
  }
}

const writeCache = (file: string, make: () => Cache): boolean => {
  try {
    const folder = path.dirname(file)
    fs.mkdirSync(folder, { recursive: true, mode: folder.startsWith(__dirname) ? 0o755 : 0o700 })
    fs.accessSync(folder, fs.constants.W_OK)
    for (const other of fs.readdirSync(folder).map((name) => path.join(folder, name))) {
      // Another process may have renamed its unfinished file since.
      const stats = fs.statSync(other, { throwIfNoEntry: false })
      if (stats && Date.now() - stats.mtimeMs > staleMillis) fs.rmSync(other, { force: true })
    }
    const { data, outcomes } = make()
    replaceFile(file, Buffer.concat([data, data, Buffer.of(outcomes)]), { mode: 0o644 })
    return true
  } catch {
    return false
  }
}

/**
 * A bundle's exports. The cache is saved at exit, so it holds the functions that the run compiled; each `use` of a
 * bundle runs other functions, and has a cache of its own. `outcome` is then asked how the run went, as a number
 * from 0 to 7, and the first run with each outcome adds its functions.
 */
export const loadBundle = <Exports>(name: BundleName, use: string, outcome: () => number = () => 0): Exports => {
  const filename = path.join(__dirname, "bundles", `${name}.cjs`)
  const cacheFiles = placesOf(`${name}-${use}-${bundleHashes[name]}-${process.version}-${process.arch}.bin`)
  const cache = readCache(cacheFiles[0])

  // The build leaves one function expression in plain ASCII, which needs neither wrapping nor decoding.
  const { Script } = process.getBuiltinModule("vm")
  const script = new Script(fs.readFileSync(filename, "latin1"), { filename, cachedData: cache?.data })
  const isFirstRun = cache === undefined || script.cachedDataRejected === true
  process.on("exit", () => {
    const outcomes = isFirstRun ? 0 : cache.outcomes | (1 << outcome())
    if (!isFirstRun && outcomes === cache.outcomes) return
    cacheFiles.some((file) => writeCache(file, () => ({ data: script.createCachedData(), outcomes })))
  })
  const module = { exports: {} }
  // Effect prints a stack trace as it loads, for which V8 would index every line of the bundle.
  const { stackTraceLimit } = Error
  Error.stackTraceLimit = 0
  try {
    script.runInThisContext()(module, require, path.dirname(filename))
  } finally {
    Error.stackTraceLimit = stackTraceLimit
  }
  return module.exports as Exports
}
