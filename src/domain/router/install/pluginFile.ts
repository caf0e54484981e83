import * as Either from "effect/Either"
import { InputError } from "../../base/files/InputError.js"
import { runsHook } from "./hookCommand.js"
import type { HookFileFormat } from "./Setup.js"
import { isUntouched, sealed, unsealed } from "./seal.js"

/** For a host that loads a JavaScript plugin. `source` is the plugin that runs the given shell command. */
export const pluginFile = (source: (command: string) => string): HookFileFormat => ({
  inspect: (text, { command, events }) => {
    const isCurrent = unsealed(text) === source(command)
    return Either.right({ hooks: runsHook(text) ? events.map(({ event }) => ({ event, isCurrent })) : [] })
  },
  add: (text, { file, command }) =>
    text === "" || isUntouched(text)
      ? Either.right(sealed(source(command), "/*", "*/"))
      : Either.left(new InputError({ file, problem: "is your own, or edited. Move it away, and install again" })),
  remove: (text) => Either.right(isUntouched(text) ? "" : text),
})
