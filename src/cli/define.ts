/** A command is written once, as data. The parser, the help and the completions are all made from it. */
import * as Command from "@effect/cli/Command"
import * as Effect from "effect/Effect"
import type * as Types from "effect/Types"
import type { Described, Parameter } from "./options.js"

interface About {
  readonly name: string
  readonly summary: string
  readonly examples: readonly [string, ...Array<string>]
}

/** What the help says of a command. */
export interface Page extends About {
  readonly parameters: ReadonlyArray<Parameter>
  readonly subcommands: ReadonlyArray<Page>
}

interface WithPage {
  readonly page: Page
}

type Given<Config extends Command.Command.Config> = Types.Simplify<Command.Command.ParseConfig<Config>>

/** A command that does something itself, such as `study run`. */
export const command = <const Config extends Command.Command.Config & Record<string, Described>, R, E>({
  parameters,
  run,
  ...about
}: About & {
  readonly parameters: Config
  readonly run: (given: Given<Config>) => Effect.Effect<void, E, R>
}): Command.Command<string, R, E, Given<Config>> & WithPage =>
  Object.assign(Command.make(about.name, parameters, run), {
    page: { ...about, parameters: Object.values<Described>(parameters).map((one) => one.parameter), subcommands: [] },
  })

type Subcommands = Parameters<typeof Command.withSubcommands>[1] & ReadonlyArray<WithPage>

/** A command that only holds others, such as `study`. */
export const group = <const Children extends Subcommands>({
  subcommands,
  ...about
}: About & {
  readonly subcommands: Children
}): ReturnType<typeof Command.withSubcommands<string, never, never, object, Children>> & WithPage =>
  Object.assign(
    Command.withSubcommands<string, never, never, object, Children>(Command.make(about.name), subcommands),
    {
      page: { ...about, parameters: [], subcommands: subcommands.map((child: WithPage) => child.page) },
    },
  )

/** A command's `run` that imports its handler only then, so that starting one command loads no other's code. */
export const onDemand =
  <Options, E, R>(load: () => Promise<(options: Options) => Effect.Effect<void, E, R>>) =>
  (options: Options): Effect.Effect<void, E, R> =>
    Effect.flatMap(Effect.promise(load), (run) => run(options))
