import { printable } from "../../../base/text/printable.js"

/** HTML that is safe as it stands. Only `html` makes it, so text can't be taken for it. */
class Markup {
  constructor(readonly source: string) {}
}

export type { Markup }

export type Content = Markup | string | number | false | null | undefined | ReadonlyArray<Content>

const escaped = (text: string): string => printable(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`)

const render = (content: Content): string => {
  if (content instanceof Markup) return content.source
  if (typeof content === "string" || typeof content === "number") return escaped(String(content))
  return content ? content.map(render).join("") : ""
}

/** A template whose every value is escaped, unless it is markup itself. */
export const html = (parts: TemplateStringsArray, ...values: ReadonlyArray<Content>): Markup =>
  new Markup(parts.map((part, index) => part + render(values[index])).join(""))
