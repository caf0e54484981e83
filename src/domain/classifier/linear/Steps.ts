/** A long computation that pauses now and then, so that whoever runs it can show progress or stop it. */
export type Steps<A> = Generator<void, A, void>

/** Runs all the steps without a pause. */
export const finish = <A>(steps: Steps<A>): A => {
  let step = steps.next()
  while (!step.done) step = steps.next()
  return step.value
}
