import type { Turn } from "../../tables/Turn.js"

/** What every layer of the router decides on. */
export interface Request {
  readonly prompt: string
  readonly previousTurn?: Turn | undefined
}
