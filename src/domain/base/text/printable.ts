// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const controls = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`

/**
 * Text that a terminal shows and does not obey. Controls and direction overrides become `\u001b`-style escapes, so
 * the result of `JSON.stringify` is still the same JSON afterwards. Line breaks and tabs stay.
 */
export const printable = (text: string): string => text.replaceAll("\r\n", "\n").replace(controls, escaped)
