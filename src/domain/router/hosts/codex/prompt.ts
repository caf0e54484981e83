const request = "## My request for Codex:"

/** The prompt without the open, selected or mentioned files that Codex's extension and app put above it. */
export const asTyped = (prompt: string): string => {
  const hasContext = /^\s*# (?:Context from my IDE setup|Files mentioned by the user):/.test(prompt)
  const at = hasContext ? prompt.lastIndexOf(request) : -1
  return at < 0 ? prompt : prompt.slice(at + request.length).trimStart()
}
