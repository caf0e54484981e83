import { emptyState, feed } from "../hash.js"

/** Tells one text from another without keeping either, and guards against no attacker. */
export const digestOf = (text: string): number => {
  let state = emptyState
  for (let index = 0; index < text.length; index++) state = feed(state, text.charCodeAt(index))
  return state
}
