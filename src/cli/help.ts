import * as Command from "@effect/cli/Command"
import * as HelpDoc from "@effect/cli/HelpDoc"

/** Gives a command its one-line summary and the examples that `--help` shows. */
export const describe = (
  summary: string,
  ...examples: readonly [string, ...Array<string>]
): (<Name extends string, R, E, A>(self: Command.Command<Name, R, E, A>) => Command.Command<Name, R, E, A>) =>
  Command.withDescription(HelpDoc.blocks([HelpDoc.p(summary), ...examples.map((line) => HelpDoc.p(`$ ${line}`))]))
