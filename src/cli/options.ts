/** The kinds of options and arguments. Each is the parser's own, with what the help needs beside it. */
import * as Args from "@effect/cli/Args"
import * as Options from "@effect/cli/Options"
import * as Option from "effect/Option"

export interface Parameter {
  /** An option's spellings, such as `-o` and `--out`. An argument has none. */
  readonly names: ReadonlyArray<string>
  /** What stands for the value in the help, such as `FILE` or `<prompt>`. A flag has none. */
  readonly value?: string
  readonly choices?: ReadonlyArray<string>
  readonly meaning: string
}

export interface Described {
  readonly parameter: Parameter
}

const described = <Parser extends object>(parser: Parser, parameter: Parameter): Parser & Described =>
  Object.assign(parser, { parameter })

const orUndefined = <A>(option: Options.Options<A>): Options.Options<A | undefined> =>
  Options.map(Options.optional(option), Option.getOrUndefined)

export const flag = (name: string, meaning: string): Options.Options<boolean> & Described =>
  described(Options.boolean(name), { names: [`--${name}`], meaning })

/** An option that must be given, shown in the help as `--name VALUE`. `alias` is its one letter. */
export const requiredText = (
  name: string,
  value: string,
  meaning: string,
  alias?: string,
): Options.Options<string> & Described =>
  alias === undefined
    ? described(Options.text(name), { names: [`--${name}`], value, meaning })
    : described(Options.withAlias(Options.text(name), alias), { names: [`-${alias}`, `--${name}`], value, meaning })

export const optionalText = (
  ...about: Parameters<typeof requiredText>
): Options.Options<string | undefined> & Described => {
  const option = requiredText(...about)
  return described(orUndefined(option), option.parameter)
}

export const optionalChoice = <const Choice extends string>(
  name: string,
  choices: ReadonlyArray<Choice>,
  meaning: string,
): Options.Options<Choice | undefined> & Described =>
  described(orUndefined(Options.choice(name, choices)), {
    names: [`--${name}`],
    value: choices.join("|"),
    choices,
    meaning,
  })

export const argument = (name: string, meaning: string): Args.Args<string> & Described =>
  described(Args.text({ name }), { names: [], value: `<${name}>`, meaning })

export const choiceArgument = <const Choice extends string>(
  name: string,
  choices: ReadonlyArray<Choice>,
  meaning: string,
): Args.Args<Choice> & Described =>
  described(
    Args.choice(
      choices.map((choice): [string, Choice] => [choice, choice]),
      { name },
    ),
    { names: [], value: `<${name}>`, choices, meaning: `${meaning} One of ${choices.join(", ")}.` },
  )

/** An argument that may be left out, and then is `fallback`. */
export const withDefault = <A, const B>(self: Args.Args<A> & Described, fallback: B): Args.Args<A | B> & Described =>
  described(Args.withDefault(self, fallback), { ...self.parameter, value: `[${self.parameter.value}]` })

/** An argument that takes all the words that are left. */
export const repeated = <A>(self: Args.Args<A> & Described): Args.Args<Array<A>> & Described =>
  described(Args.repeated(self), { ...self.parameter, value: `${self.parameter.value}...` })

/** For every command that reads a table. */
export const encoding: Options.Options<string | undefined> & Described = optionalText(
  "encoding",
  "NAME",
  "The file's encoding, such as big5, where the guess is wrong.",
)
