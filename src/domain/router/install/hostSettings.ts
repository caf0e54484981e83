/** Adds our hooks to the text of a host's settings, and takes them out, leaving every other entry and comment. */
import * as Either from "effect/Either"
import { applyEdits, createScanner, findNodeAtLocation, modify, type Node, parseTree } from "jsonc-parser"
import { InputError } from "../../base/files/InputError.js"
import { type JsonPath, parseJsonc } from "../../base/files/jsonc.js"
import { type HostId, hosts } from "../hosts/Host.js"
import { isOurCommand } from "./hookCommand.js"

/** Past the remote layer's 3 s and a wait for a lock. */
const timeoutSeconds = 15

/** Gemini CLI lists and disables hooks by name. */
const hookName = "turnout"

export const eventsOf = (host: HostId): ReadonlyArray<string> => [...Object.values(hosts[host].events), "SessionStart"]

const entryOf = (host: HostId, event: string, command: string): object => ({
  // Gemini CLI announces an "auto" compression before every model call, whether or not one follows.
  ...(event === hosts[host].events.compacting && { matcher: "manual" }),
  hooks: [
    host === "gemini"
      ? { name: hookName, type: "command", command, timeout: timeoutSeconds * 1000 }
      : { type: "command", command, timeout: timeoutSeconds },
  ],
})

const child = (node: Node | undefined, ...path: JsonPath): Node | undefined =>
  node && findNodeAtLocation(node, [...path])

export interface OurHook {
  readonly event: string
  readonly command: string
  readonly node: Node
}

const oursIn = (tree: Node | undefined): ReadonlyArray<OurHook> =>
  (child(tree, "hooks")?.children ?? []).flatMap(({ children: [name, entries] = [] }) =>
    (entries?.children ?? [])
      .flatMap((entry) => child(entry, "hooks")?.children ?? [])
      .map((node) => ({ event: String(name?.value), command: String(child(node, "command")?.value), node }))
      .filter(({ command }) => isOurCommand(command)),
  )

/** Our hooks in settings that have the shape that the hosts expect. */
export const findOurs = (text: string, file: string, host: HostId): Either.Either<ReadonlyArray<OurHook>, InputError> =>
  Either.flatMap(parseJsonc(text, file), ({ tree, lineOf }) => {
    const shapes: ReadonlyArray<readonly [JsonPath, Node["type"]]> = [
      [[], "object"],
      [["hooks"], "object"],
      ...eventsOf(host).map((event) => [["hooks", event], "array"] as const),
    ]
    for (const [path, type] of shapes) {
      const node = child(tree, ...path)
      const twins = node?.parent?.parent?.children?.filter(({ children }) => children?.[0]?.value === path.at(-1)) ?? []
      const problem = twins.length > 1 ? "is given twice" : node && node.type !== type && `expected an ${type}`
      if (problem)
        return Either.left(new InputError({ file, line: lineOf(path), field: path.join(".") || undefined, problem }))
    }
    return Either.right(oursIn(tree))
  })

const switches: ReadonlyArray<readonly [JsonPath, (node: Node | undefined) => boolean]> = [
  [["disableAllHooks"], (node) => node?.value === true],
  [["hooksConfig", "enabled"], (node) => node?.value === false],
  [["hooksConfig", "disabled"], (node) => (node?.children ?? []).some(({ value }) => value === hookName)],
]

/** The setting that keeps the host from running our hooks, if there is one. */
export const switchedOffBy = (text: string): string | undefined => {
  const tree = parseTree(text)
  const [path] = switches.find(([at, isOff]) => isOff(child(tree, ...at))) ?? []
  return path?.join(".")
}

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

export const withoutHooks = (
  text: string,
  file: string,
  host: HostId,
  keeps: (hook: OurHook, all: ReadonlyArray<OurHook>) => boolean = () => false,
): Either.Either<string, InputError> =>
  Either.flatMap(findOurs(text, file, host), (ours) => {
    const hook = ours.findLast((one) => !keeps(one, ours))
    return hook === undefined ? Either.right(text) : withoutHooks(cut(text, widest(hook.node)), file, host, keeps)
  })

/** Exactly one hook of ours on each event. One that is already right stays in its place, and so keeps its trust. */
export const withHooks = (
  text: string,
  file: string,
  host: HostId,
  command: string,
): Either.Either<string, InputError> =>
  Either.gen(function* () {
    const isRight = (hook: OurHook, all: ReadonlyArray<OurHook>): boolean =>
      hook === all.find((other) => other.event === hook.event && other.command === command)
    const tidied = yield* withoutHooks(text, file, host, isRight)
    const present = (yield* findOurs(tidied, file, host)).map(({ event }) => event)
    const isBlank = (yield* parseJsonc(tidied, file)).tree === undefined

    const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  "
    const eol = text.includes("\r\n") ? "\r\n" : "\n"
    const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length, eol }
    const add = (settings: string, event: string): string =>
      applyEdits(settings, modify(settings, ["hooks", event, -1], entryOf(host, event, command), { formattingOptions }))
    return eventsOf(host)
      .filter((event) => !present.includes(event))
      .reduce(add, isBlank ? `${tidied}${tidied && eol}{}${eol}` : tidied)
  })
