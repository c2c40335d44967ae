// The values at which a slider stops.
import type { Parameter } from "../../../src/data.js";

const decade = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];
/** Limits that lie farther apart, as a ratio or if they take in 0 as a span, get a logarithmic slider. */
const widestEvenRatio = 60;
const widestEvenSpan = 500;
const farthestLimit = 1e9;

function steps(count: number): number[] {
  return Array.from({ length: count + 1 }, (_, index) => index);
}

function candidates({ path, limits: [low, high], isWhole }: Parameter): number[] {
  if (path.endsWith("pixels")) return [0, ...steps(8).map((index) => 64 << index)];
  if (low > 0 ? high <= widestEvenRatio * low : high - low <= widestEvenSpan) {
    const step = Math.max(10 ** Math.floor(Math.log10((high - low) / 25)), isWhole ? 1 : 0);
    return steps(Math.ceil((high - low) / step)).map((index) => (Math.floor(low / step) + index) * step);
  }
  const least = Math.floor(Math.log10(low > 0 ? low : 1));
  const sizes = steps(Math.ceil(Math.log10(high)) - least).flatMap((power) =>
    decade.map((own) => own * 10 ** (least + power)),
  );
  return [0, ...sizes, ...sizes.map((size) => -size)];
}

/** Round numbers within the limits, ascending. None if the limits are too far apart for a slider. */
export function ladderOf(parameter: Parameter): number[] {
  const [low, high] = parameter.limits;
  if (Math.max(-low, high) > farthestLimit) return [];
  const round = candidates(parameter)
    .map((value) => Number(value.toPrecision(6)))
    .filter((value) => value >= low && value <= high && (!parameter.isWhole || Number.isInteger(value)));
  return [...new Set(round)].sort((a, b) => a - b);
}

export function nearestRung(ladder: number[], value: number): number {
  const distances = ladder.map((rung) => Math.abs(rung - value));
  return distances.indexOf(Math.min(...distances));
}
