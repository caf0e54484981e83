/** One finished exchange. The field names are those of users' files. */
export interface Turn {
  readonly user_message: string
  readonly assistant_message: string
}

/** What every layer of the router decides on. */
export interface Request {
  readonly prompt: string
  readonly previousTurn?: Turn | undefined
}
