import type { Timing } from "./timing";

const ROWS: [figure: keyof Timing, label: string, digits: number][] = [
  ["mean", "mean, ms", 2],
  ["p99", "p99, ms", 2],
  ["script", "all script, CPU ms", 2],
  ["thread", "whole thread, CPU ms", 2],
  ["frames", "frames", 0],
];

/** The median, with the range in brackets. */
function spread(values: number[], digits: number): string {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const median = (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
  return `${median.toFixed(digits)} (${sorted[0].toFixed(digits)}–${sorted.at(-1).toFixed(digits)})`;
}

/** A table of one case's runs. A ratio is taken within each pair of runs, which met the same noise. */
export function report(name: string, checkout: Timing[], baseline: Timing[]): string {
  const compared = baseline.length > 0;
  const rows = ROWS.map(([figure, label, digits]) => {
    const own = checkout.map((run) => run[figure]);
    if (!compared) return [label, spread(own, digits)];
    const base = baseline.map((run) => run[figure]);
    const ratios = own.map((value, i) => value / base[i]);
    return [label, spread(own, digits), spread(base, digits), spread(ratios, 2)];
  });
  const head = [name, "this checkout", ...(compared ? ["baseline", "ratio"] : [])];
  const line = (cells: string[]) => cells.map((cell) => cell.padEnd(24)).join("");
  return [head, ...rows].map((cells) => line(cells).trimEnd()).join("\n");
}
