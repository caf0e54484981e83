/** The prompt without the contents of its `@file` mentions, which Gemini CLI puts after it. */
export const asTyped = (prompt: string): string => prompt.split("--- Content from referenced files ---", 1)[0] ?? ""
