import * as Args from "@effect/cli/Args"
import * as Options from "@effect/cli/Options"
import * as Option from "effect/Option"

export const flag = (name: string, description: string): Options.Options<boolean> =>
  Options.boolean(name).pipe(Options.withDescription(description))

export const optional = <A>(self: Options.Options<A>, description: string): Options.Options<A | undefined> =>
  self.pipe(Options.withDescription(description), Options.optional, Options.map(Option.getOrUndefined))

/** An option that takes a value, shown in the help as `--name VALUE`. */
export const optionalText = (name: string, value: string, description: string): Options.Options<string | undefined> =>
  optional(Options.text(name).pipe(Options.withPseudoName(value)), description)

/** As `optionalText`, for an option that must be given. */
export const requiredText = (name: string, value: string, description: string): Options.Options<string> =>
  Options.text(name).pipe(Options.withPseudoName(value), Options.withDescription(description))

/** Shown in the help as `<name>`. */
export const argument = (name: string, description: string): Args.Args<string> =>
  Args.text({ name }).pipe(Args.withDescription(description))

/** For every command that reads a table. */
export const encoding: Options.Options<string | undefined> = optionalText(
  "encoding",
  "NAME",
  "The file's encoding, such as big5, where the guess is wrong.",
)
