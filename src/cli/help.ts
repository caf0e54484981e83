import * as Command from "@effect/cli/Command"
import * as HelpDoc from "@effect/cli/HelpDoc"

/** Gives a command its one-line summary and the examples that `--help` shows. */
export const describe = (
  summary: string,
  ...examples: readonly [string, ...Array<string>]
): (<Name extends string, R, E, A>(self: Command.Command<Name, R, E, A>) => Command.Command<Name, R, E, A>) =>
  Command.withDescription(HelpDoc.blocks([HelpDoc.p(summary), ...examples.map((line) => HelpDoc.p(`$ ${line}`))]))

/** A command as the help sees it. The parser gives its subcommands neither in order nor nested, so a group lists them. */
export interface Listed {
  readonly descriptor: Command.Command<string, unknown, unknown, unknown>["descriptor"]
  readonly subcommands?: ReadonlyArray<Listed>
}

export const listing = <Group extends Listed>(group: Group, subcommands: ReadonlyArray<Listed>): Group =>
  Object.assign(group, { subcommands })
