import { PCGRandom } from "effect/Utils"

/** Uniform on [0, 1). */
export type Uniform = () => number

export const seeded = (seed: number): Uniform => {
  const generator = new PCGRandom(seed)
  return () => generator.number()
}
