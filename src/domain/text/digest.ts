/** FNV-1a. It tells one text from another without keeping either, and guards against no attacker. */
export const digestOf = (text: string): number => {
  let hash = 0x811c9dc5
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193)
  return hash
}
