/** ln Γ(x) for x > 0, by Stirling's series once x has been stepped up to where that is exact to 1e-14. */
const logGamma = (x: number): number => {
  if (x < 16) return logGamma(x + 1) - Math.log(x)
  const square = x * x
  const series = (1 / 12 - (1 / 360 - (1 / 1260 - 1 / (1680 * square)) / square) / square) / x
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series
}

const nonZero = (value: number): number => (Math.abs(value) < 1e-300 ? 1e-300 : value)

/** The incomplete beta function's continued fraction (DLMF 8.17.22), by Lentz's method. */
const continuedFraction = (x: number, a: number, b: number): number => {
  let numerator = 1
  let denominator = 0
  let fraction = 1
  for (let step = 1; step < 100_000; step++) {
    const m = Math.floor(step / 2)
    const term = ((step % 2 === 0 ? m * (b - m) : -(a + m) * (a + b + m)) * x) / ((a + step - 1) * (a + step))
    denominator = 1 / nonZero(1 + term * denominator)
    numerator = nonZero(1 + term / numerator)
    fraction *= numerator * denominator
    if (Math.abs(numerator * denominator - 1) < 1e-14) break
  }
  return 1 / fraction
}

const logBeta = (a: number, b: number): number => logGamma(a) + logGamma(b) - logGamma(a + b)

/** P(X ≤ x) for X ~ Beta(a, b). A caller that asks for many x can work out `logBeta` once. */
export const betaCdf = (x: number, a: number, b: number, scale = logBeta(a, b)): number => {
  if (x <= 0) return 0
  if (x >= 1) return 1
  const front = Math.exp(a * Math.log(x) + b * Math.log1p(-x) - scale)
  // The fraction converges quickly only on the near side of the mean.
  return x < (a + 1) / (a + b + 2)
    ? (front * continuedFraction(x, a, b)) / a
    : 1 - (front * continuedFraction(1 - x, b, a)) / b
}

/** The x at which `betaCdf` reaches `p`, to nine decimals, so that no platform's last digit shows in a report. */
export const betaQuantile = (p: number, a: number, b: number): number => {
  const scale = logBeta(a, b)
  let low = 0
  let high = 1
  while (high - low > 1e-10) {
    const middle = (low + high) / 2
    if (betaCdf(middle, a, b, scale) < p) low = middle
    else high = middle
  }
  return Math.round(high * 1e9) / 1e9
}
