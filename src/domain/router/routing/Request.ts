import type { Turn } from "../../tables/Turn.js"

/** What every layer of the router decides on. */
export interface Request {
  readonly prompt: string
  readonly previousTurn?: Turn | undefined
  /** Set where the prompt has been through `screen`, which found neither system text nor a tag that settles it. */
  readonly isScreened?: true
}
