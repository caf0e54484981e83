/** Adds our hooks to the text of a host's settings, and takes them out, leaving every other entry and comment. */
import * as Either from "effect/Either"
import { applyEdits, createScanner, findNodeAtLocation, getNodeValue, modify, type Node } from "jsonc-parser"
import { withoutMark } from "../../base/files/decodeText.js"
import { InputError } from "../../base/files/InputError.js"
import { type JsonPath, parseJsonc } from "../../base/files/jsonc.js"
import { isOurCommand } from "./hookCommand.js"
import type { Obstacle } from "./Installation.js"
import { extrasIn, type JsonExtra } from "./jsonExtras.js"
import type { HookFileFormat, Wiring } from "./Setup.js"

/** Past the remote layer's 3 s and a wait for a lock. */
const timeoutSeconds = 15

/** What differs between the hosts whose settings are `{ hooks: { EVENT: [{ matcher, hooks: [{ command }] }] } }`. */
interface Dialect {
  /** A hook's fields beside its type and command. */
  readonly fields: (timeoutSeconds: number, event: string) => object
  /** The settings that keep the host from running our hooks. */
  readonly switches?: ReadonlyArray<{ readonly path: JsonPath; readonly isOff: (value: unknown) => boolean }>
  /** What the host still parses, beyond plain JSON. */
  readonly takes?: ReadonlyArray<JsonExtra>
  /** What a new file starts with. */
  readonly blank?: object
}

const child = (node: Node | undefined, ...path: JsonPath): Node | undefined =>
  node && findNodeAtLocation(node, [...path])

interface OurHook {
  readonly event: string
  readonly matcher: unknown
  readonly command: string
  readonly node: Node
}

const oursIn = (tree: Node | undefined): ReadonlyArray<OurHook> =>
  (child(tree, "hooks")?.children ?? [])
    .flatMap(({ children: [name, entries] = [] }) =>
      (entries?.children ?? []).flatMap((entry) =>
        (child(entry, "hooks")?.children ?? []).map((node) => ({
          event: String(name?.value),
          matcher: child(entry, "matcher")?.value,
          command: String(child(node, "command")?.value),
          node,
        })),
      ),
    )
    .filter(({ command }) => isOurCommand(command))

/** Parses settings, and refuses those of a shape that the hosts don't expect. Undefined for a blank text. */
const parse = (text: string, { file, events }: Wiring): Either.Either<Node | undefined, InputError> =>
  Either.flatMap(parseJsonc(text, file), ({ tree, lineOf }) => {
    const shapes: ReadonlyArray<readonly [JsonPath, Node["type"]]> = [
      [[], "object"],
      [["hooks"], "object"],
      ...events.map(({ event }) => [["hooks", event], "array"] as const),
    ]
    for (const [path, type] of shapes) {
      const node = child(tree, ...path)
      const twins = node?.parent?.parent?.children?.filter(({ children }) => children?.[0]?.value === path.at(-1)) ?? []
      const problem = twins.length > 1 ? "is given twice" : node && node.type !== type && `expected an ${type}`
      if (problem)
        return Either.left(new InputError({ file, line: lineOf(path), field: path.join(".") || undefined, problem }))
    }
    return Either.right(tree)
  })

/** The offset of the next token from `from`, if that token is a comma. */
const commaAfter = (text: string, from: number): number | undefined => {
  const scanner = createScanner(text, true)
  scanner.setPosition(from)
  scanner.scan()
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined
}

/** Cuts a node and one comma. The library's own removal also takes the comments next to it. */
const cut = (text: string, node: Node): string => {
  const siblings = node.parent?.children ?? []
  const previous = siblings[siblings.indexOf(node) - 1]
  const end = node.offset + node.length
  const comma = commaAfter(text, end) ?? (previous && commaAfter(text, previous.offset + previous.length))
  // The line break before it may be what ends a comment.
  const start = /^,?[ \t]*[\r\n]/.test(text.slice(end, end + 80))
    ? text.slice(0, node.offset).trimEnd().length
    : node.offset
  const commaEdit = comma === undefined ? [] : [{ offset: comma, length: 1, content: "" }]
  return applyEdits(text, [{ offset: start, length: end - start, content: "" }, ...commaEdit])
}

/** A hook, or the entry, event or `hooks` object around it that would be left empty. */
const widest = (node: Node): Node => {
  const { parent } = node
  if (parent?.parent === undefined) return node
  const isEntry = parent.parent.type === "array"
  return parent.type === "property" || parent.children?.length === 1 || isEntry ? widest(parent) : node
}

const withoutHooks = (
  text: string,
  wiring: Wiring,
  keeps: (hook: OurHook, all: ReadonlyArray<OurHook>) => boolean = () => false,
): Either.Either<string, InputError> =>
  Either.flatMap(parse(text, wiring), (tree) => {
    const hook = oursIn(tree).findLast((one, _, all) => !keeps(one, all))
    return hook === undefined ? Either.right(text) : withoutHooks(cut(text, widest(hook.node)), wiring, keeps)
  })

/** Exactly one hook of ours on each event. One that is already right stays in its place, and so keeps its trust. */
const withHooks = (text: string, wiring: Wiring, { fields, blank = {} }: Dialect): Either.Either<string, InputError> =>
  Either.gen(function* () {
    const { command, events } = wiring
    const isWanted = (hook: OurHook): boolean =>
      hook.command === command && events.some(({ event, matcher }) => event === hook.event && matcher === hook.matcher)
    const tidied = yield* withoutHooks(
      text,
      wiring,
      (hook, all) => hook === all.find((other) => other.event === hook.event && isWanted(other)),
    )
    const tree = yield* parse(tidied, wiring)
    const present = oursIn(tree).map(({ event }) => event)

    const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  "
    const eol = text.includes("\r\n") ? "\r\n" : "\n"
    const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length, eol }
    const add = (settings: string, { event, matcher }: Wiring["events"][number]): string => {
      const entry = { matcher, hooks: [{ type: "command", command, ...fields(timeoutSeconds, event) }] }
      return applyEdits(settings, modify(settings, ["hooks", event, -1], entry, { formattingOptions }))
    }
    return events
      .filter(({ event }) => !present.includes(event))
      .reduce(add, tree ? tidied : `${tidied}${tidied && eol}${JSON.stringify(blank)}${eol}`)
  })

const obstacleIn = (
  text: string,
  tree: Node | undefined,
  { takes = [], switches = [] }: Dialect,
): Obstacle | undefined => {
  const refused = extrasIn(text).find(({ extra }) => !takes.includes(extra))
  if (refused) return { _tag: "Unparsed", ...refused }
  const off = switches.find(({ path, isOff }) => {
    const node = child(tree, ...path)
    return node !== undefined && isOff(getNodeValue(node))
  })
  return off && { _tag: "SwitchedOff", setting: off.path.join(".") }
}

export const jsonSettings = (dialect: Dialect): HookFileFormat => ({
  inspect: (text, wiring) =>
    Either.map(parse(withoutMark(text), wiring), (tree) => ({
      hooks: oursIn(tree).map(({ event, command }) => ({ event, isCurrent: command === wiring.command })),
      obstacle: obstacleIn(text, tree, dialect),
    })),
  add: (text, wiring) => withHooks(text, wiring, dialect),
  remove: (text, wiring) => withoutHooks(text, wiring),
})
