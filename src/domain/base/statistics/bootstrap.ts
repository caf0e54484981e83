import { difference, type Interval } from "./Proportion.js"
import { binomial, seeded } from "./random.js"
import { groups, quantiles } from "./summaries.js"

/** One cluster's part in two ratios, `count ÷ of` and `baseCount ÷ baseOf`. */
export interface Cluster {
  count: number
  of: number
  baseCount: number
  baseOf: number
}

const resamples = 2000
const seed = 20260927

/**
 * The percentile interval of the first ratio less the second, resampling whole clusters. Null under two clusters.
 *
 * Clusters with the same counts can't be told apart, so a resample draws how many it takes of each kind. That is the
 * same distribution as drawing them one by one, costs next to nothing more for more rows, and ignores their order.
 */
export const bootstrapDifference = (clusters: ReadonlyArray<Cluster>): Interval | null => {
  if (clusters.length < 2) return null
  const kinds = groups(clusters, ({ count, of, baseCount, baseOf }) => `${count} ${of} ${baseCount} ${baseOf}`).map(
    ([, members]) => ({ kind: members[0], size: members.length }),
  )
  const uniform = seeded(seed)

  const resample = (): number => {
    const total: Cluster = { count: 0, of: 0, baseCount: 0, baseOf: 0 }
    let draws = clusters.length
    let pool = clusters.length
    for (const { kind, size } of kinds) {
      const times = binomial(draws, size / pool, uniform)
      draws -= times
      pool -= size
      total.count += times * kind.count
      total.of += times * kind.of
      total.baseCount += times * kind.baseCount
      total.baseOf += times * kind.baseOf
    }
    return total.count / total.of - total.baseCount / total.baseOf
  }

  const quantile = quantiles(Array.from({ length: resamples }, resample).filter(Number.isFinite))
  const low = quantile(0.025)
  const high = quantile(0.975)
  return low === null || high === null ? null : { low: difference(low, 0), high: difference(high, 0) }
}
