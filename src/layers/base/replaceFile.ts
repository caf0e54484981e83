/** The atomic write itself. It is free of Effect, so that it can be used before Effect has loaded. */
import * as fs from "node:fs"
import * as path from "node:path"

/** Files that hold users' text are for their owner alone. */
export const ownerOnly = 0o600
const ownerOnlyFolder = 0o700

export interface WriteOptions {
  /** For a new file; one that exists keeps its own. Owner-only unless given. */
  readonly mode?: number
  /** Waits for the disk, so that the file outlives a power cut too. For what a user can't make again. */
  readonly durable?: boolean
}

/** One level at a time: in one call, Node reports a read-only disk as a folder that is missing. */
export const makeFolders = (folder: string): void => {
  if (fs.existsSync(folder) || folder === path.dirname(folder)) return
  makeFolders(path.dirname(folder))
  try {
    fs.mkdirSync(folder, ownerOnlyFolder)
  } catch (cause) {
    // Another process may have made it meanwhile.
    if (!fs.existsSync(folder)) throw cause
  }
}

/** The file that a path leads to, through any symlinks, whether or not it is there yet. */
export const targetOf = (file: string): string => {
  if (fs.statSync(file, { throwIfNoEntry: false })) return fs.realpathSync.native(file)
  if (!fs.lstatSync(file, { throwIfNoEntry: false })) return file
  return targetOf(path.resolve(fs.realpathSync.native(path.dirname(file)), fs.readlinkSync(file)))
}

export const replaceFile = (file: string, content: string | Uint8Array, options: WriteOptions = {}): void => {
  const target = targetOf(file)
  const existing = fs.statSync(target, { throwIfNoEntry: false })
  if (!existing) makeFolders(path.dirname(target))
  const draft = `${target}.${process.pid}.tmp`
  try {
    fs.writeFileSync(draft, content, {
      mode: existing?.mode ?? options.mode ?? ownerOnly,
      flush: options.durable ?? false,
    })
    // The umask may have taken what the file granted to others.
    if (existing && existing.mode & 0o077 && fs.statSync(draft).mode !== existing.mode)
      fs.chmodSync(draft, existing.mode)
    fs.renameSync(draft, target)
  } catch (cause) {
    fs.rmSync(draft, { force: true })
    throw cause
  }
}
