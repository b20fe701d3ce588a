import type { Timing } from "./timing";

const ROWS: [figure: keyof Timing, label: string, digits: number][] = [
  ["mean", "mean, ms", 2],
  ["p99", "p99, ms", 2],
  ["script", "all script, CPU ms", 2],
  ["thread", "whole thread, CPU ms", 2],
  ["frames", "frames", 0],
];

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/** The median, with the range in brackets. */
function spread(values: number[], digits: number): string {
  const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)];
  return `${middle.toFixed(digits)} (${least.toFixed(digits)}–${most.toFixed(digits)})`;
}

/** A ratio is taken within each pair of runs, which met the same noise. */
const ratiosOf = (figure: keyof Timing, checkout: Timing[], baseline: Timing[]) =>
  checkout.map((run, i) => run[figure] / baseline[i][figure]);

export const medianRatio = (...runs: Parameters<typeof ratiosOf>) => median(ratiosOf(...runs));

/** A table of one case's runs. */
export function report(name: string, checkout: Timing[], baseline: Timing[]): string {
  const compared = baseline.length > 0;
  const rows = ROWS.map(([figure, label, digits]) => {
    const own = checkout.map((run) => run[figure]);
    if (!compared) return [label, spread(own, digits)];
    const base = baseline.map((run) => run[figure]);
    const ratios = ratiosOf(figure, checkout, baseline);
    return [label, spread(own, digits), spread(base, digits), spread(ratios, 2)];
  });
  const head = [name, "this checkout", ...(compared ? ["baseline", "ratio"] : [])];
  const line = (cells: string[]) => cells.map((cell) => cell.padEnd(24)).join("");
  return [head, ...rows].map((cells) => line(cells).trimEnd()).join("\n");
}
