import * as Data from "effect/Data"

const reasons: Readonly<Record<string, string>> = {
  EACCES: "permission denied",
  EDQUOT: "the disk quota is used up",
  EEXIST: "a file stands where a folder should be",
  EISDIR: "it is a folder",
  ELOCKED: "another process holds its lock",
  ENOENT: "no such file or folder",
  ENOSPC: "the disk is full",
  ENOTDIR: "a file stands where a folder should be",
  EPERM: "permission denied",
  EROFS: "the file system is read-only",
}

/** The system refused a file operation. `code` is Node's, such as `ENOSPC`. */
export class FileError extends Data.TaggedError("FileError")<{
  readonly action: "read" | "write" | "remove" | "lock"
  readonly path: string
  readonly code: string
}> {
  override get message(): string {
    return `can't ${this.action} ${this.path}: ${reasons[this.code] ?? this.code}`
  }
}

/** Turns what `node:fs` throws into a `FileError`. */
export const fileError =
  (action: FileError["action"], path: string) =>
  (cause: unknown): FileError =>
    new FileError({ action, path, code: cause instanceof Error && "code" in cause ? String(cause.code) : "unknown" })
