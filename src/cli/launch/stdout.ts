import * as fs from "node:fs"

/** Writes all of a short text to stdout, without the cost of loading `process.stdout`. */
export const writeOut = async (text: string): Promise<void> => {
  let rest = Buffer.from(text)
  while (rest.length > 0) {
    try {
      rest = rest.subarray(fs.writeSync(1, rest))
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code !== "EAGAIN") return
      await new Promise((resume) => setTimeout(resume, 1))
    }
  }
}
