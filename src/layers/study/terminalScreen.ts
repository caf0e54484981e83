import * as Terminal from "@effect/platform/Terminal"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import type { Command, Key } from "../../domain/study/labelling/LabellingSession.js"
import type { Line } from "../../domain/study/labelling/screen.js"
import { LabelScreen } from "../../services/study/data/LabelScreen.js"

const control = (code: string): string => `\u001b[${code}`
/** The alternate screen leaves none of the users' text in the scroll-back. Pasted text arrives between two marks. */
const enter = ["?1049h", "?25l", "?2004h"].map(control).join("")
const leave = ["?2004l", "?25h", "?1049l"].map(control).join("")
const tones: Readonly<Record<Line["tone"], string>> = { plain: "", strong: control("1m"), faint: control("2m") }

const commands = new Map<string, Command>([
  ["ctrl+z", "undo"],
  ["left", "left"],
  ["tab", "skip"],
  ["right", "right"],
  ["escape", "stop"],
  ["ctrl+c", "stop"],
  ["ctrl+d", "stop"],
  ["return", "enter"],
  ["enter", "enter"],
  ["backspace", "erase"],
  ["up", "up"],
  ["down", "down"],
  ["pageup", "pageUp"],
  ["pagedown", "pageDown"],
])

const textOf = ({ input }: Terminal.UserInput): string => Option.getOrElse(input, () => "").replace(/\p{Cc}/gu, " ")

export const layerTerminal: Layer.Layer<LabelScreen, never, Terminal.Terminal> = Layer.scoped(
  LabelScreen,
  Effect.gen(function* () {
    const terminal = yield* Terminal.Terminal
    const display = (text: string): Effect.Effect<void> => Effect.ignore(terminal.display(text))
    const presses = yield* terminal.readInput
    yield* Effect.acquireRelease(display(enter), () => display(leave))

    /** A paste is one text, so that a stray one can't label a turn with each of its letters. */
    const pasted = Effect.gen(function* () {
      let text = ""
      for (let next = yield* presses.take; next.key.name !== "paste-end"; next = yield* presses.take)
        text += textOf(next)
      return { text }
    })

    const key = Effect.gen(function* () {
      for (;;) {
        const pressed = yield* presses.take
        const { name, ctrl, meta } = pressed.key
        if (name === "paste-start") return yield* pasted
        const command = commands.get(ctrl ? `ctrl+${name}` : name)
        if (command !== undefined) return command
        if (!ctrl && !meta && Option.isSome(pressed.input)) return { text: textOf(pressed) }
      }
    })

    return LabelScreen.of({
      // The last column stays empty, since some terminals break the line there.
      size: Effect.zipWith(terminal.columns, terminal.rows, (columns, rows) => ({
        columns: Math.max(20, (columns || 80) - 1),
        rows: rows || 24,
      })),
      draw: (lines) => {
        const painted = lines.map(({ text, tone }) => tones[tone] + text + control("0m") + control("K"))
        return display(control("H") + painted.join("\r\n") + control("J"))
      },
      key: Effect.orElseSucceed(key, (): Key => "stop"),
    })
  }),
)
