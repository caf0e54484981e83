/** Which columns of a team's own file hold the text, the label and a conversation's turns. */

import * as Either from "effect/Either"
import { didYouMean } from "../../base/text/nearest.js"
import { cellAt, cellText, described, isBlank, quoted } from "../../tables/cells.js"
import { foldedName } from "../../tables/columns.js"
import { instantReader } from "../../tables/instants.js"
import type { TableRow } from "../../tables/Table.js"
import { noteColumns, turnColumns } from "../../tables/Turn.js"

/** Columns that the user named. */
export interface Named {
  readonly text?: string | undefined
  readonly label?: string | undefined
  readonly incumbent?: string | undefined
}

/** As the file spells them. */
export interface Columns {
  readonly text: string
  readonly label: string
  readonly incumbent: string | undefined
  /** By our name: `case_id` and its companions, where the rows are turns of conversations. */
  readonly turns: Readonly<Record<string, string>>
}

const words = (text: string): ReadonlyArray<string> => text.split(" ")

const usualNames = {
  text: words(
    "user_message text message utterance sentence query prompt body content 文本 内容 內容 消息 訊息 句子 用户消息",
  ),
  label: words("label intent category class gold 标签 標籤 意图 意圖 类别 類別 分类 分類"),
  case_id: words("case_id conversation_id session_id dialogue_id dialog_id chat_id thread_id 会话id 对话id 對話id"),
  assistant_message: words(
    "assistant_message assistant reply response bot_message bot_reply agent_reply 回复 回覆 客服回复 客服回覆",
  ),
  created_at: words("created_at timestamp time sent_at 时间 時間"),
}

/** The names that tell a header from a title above it. */
export const expectedNames = ({ text, label, incumbent }: Named): ReadonlyArray<string> => [
  ...(text === undefined ? usualNames.text : [text]),
  ...(label === undefined ? usualNames.label : [label]),
  ...(incumbent === undefined ? [] : [incumbent]),
]

const only = (names: ReadonlyArray<string>): string | undefined => (names.length === 1 ? names[0] : undefined)

const most = (values: ReadonlyArray<string>, holds: (value: string) => boolean): boolean =>
  values.filter(holds).length > values.length / 2

/** Several words, or several characters of a script without spaces. */
const looksLikeText = (values: ReadonlyArray<string>): boolean =>
  new Set(values).size > values.length / 2 && most(values, (value) => /\p{L}\S*\s+\p{L}|\p{Lo}{4}/u.test(value))

const looksLikeLabels = (values: ReadonlyArray<string>): boolean => {
  const { size } = new Set(values)
  return size >= 2 && size <= values.length / 2
}

/** A `Left` says what to name. It guesses only where one column fits, by its name or else by what it holds. */
export const chooseColumns = (rows: ReadonlyArray<TableRow>, named: Named): Either.Either<Columns, string> =>
  Either.gen(function* () {
    const names = [...new Set(rows.flatMap(({ cells }) => Object.keys(cells)))]
    const values = (name: string): ReadonlyArray<string> =>
      rows.flatMap(({ cells }) => (isBlank(cellAt(cells, name)) ? [] : [cellText(cellAt(cells, name))]))
    const isOwnValue = (name: string): boolean => values(name).includes(name)
    // A file with no header has someone's words in its place. A header is told by the labels, which it is not among.
    const shown = names.slice(0, 30)
    const ofLabels = shown.filter((name) => looksLikeLabels(values(name)))
    const hasHeader = ofLabels.length > 0 && !ofLabels.some(isOwnValue)
    const listing = `Its columns are ${shown.map(hasHeader ? quoted : described).join(", ")}`
    const among = (list: ReadonlyArray<string>, from: ReadonlyArray<string>): ReadonlyArray<string> =>
      from.filter((name) => list.map(foldedName).includes(foldedName(name)))
    const given = (name: string | undefined): Either.Either<string | undefined, string> =>
      name === undefined || names.includes(name)
        ? Either.right(name)
        : Either.fromNullable(
            only(among([name], names)),
            () => `has no column ${name}${didYouMean(name, names)}. ${listing}`,
          )

    const asked = yield* Either.all({
      text: given(named.text),
      label: given(named.label),
      incumbent: given(named.incumbent),
    })
    const taken = Object.values(asked).filter((name) => name !== undefined)
    if (new Set(taken).size < taken.length)
      return yield* Either.left("--text, --label and --incumbent must name different columns")
    const free = names.filter((name) => !taken.includes(name))
    const bookkeeping = [...turnColumns, ...noteColumns, ...usualNames.case_id, ...usualNames.assistant_message]
    const guess = (usual: ReadonlyArray<string>, fits: typeof looksLikeText, other?: string): string | undefined => {
      const byName = among(usual, free)
      const rest = free.filter((name) => name !== other && among(bookkeeping, [name]).length === 0)
      return only(byName.length > 0 ? byName : rest.filter((name) => fits(values(name))))
    }
    const text = asked.text ?? only(among(["user_message"], free)) ?? guess(usualNames.text, looksLikeText)
    const label = asked.label ?? guess(usualNames.label, looksLikeLabels, text)
    if (text === undefined || label === undefined || text === label) {
      const flags = [
        ...(text === undefined || text === label ? ["--text"] : []),
        ...(label === undefined ? ["--label"] : []),
      ]
      return yield* Either.left(
        `say which column to take, with ${flags.map((flag) => `${flag} COLUMN`).join(" and ")}. ${listing}`,
      )
    }
    if (asked.text === undefined && among(usualNames.text, [text]).length === 0 && isOwnValue(label))
      return yield* Either.left(
        "seems to have no header. Add a first row that names its columns, such as text and label",
      )

    const others = free.filter((name) => name !== text && name !== label)
    const find = (ours: keyof typeof usualNames): string | undefined =>
      only(among([ours], others)) ?? only(among(usualNames[ours], others))
    const time = find("created_at")
    const times = rows.map(({ cells }) => cellAt(cells, time ?? ""))
    const created_at = times.map(instantReader(times)).every(Either.isRight) ? time : undefined
    const found = { case_id: find("case_id"), assistant_message: find("assistant_message"), created_at }
    const turns = Object.entries(found).flatMap(([ours, theirs]) => (found.case_id && theirs ? [[ours, theirs]] : []))
    return { text, label, incumbent: asked.incumbent, turns: Object.fromEntries(turns) }
  })
