/** Reads a table whose last entry holds for every later index. */
export function lookup(table: readonly number[], index: number): number {
  return table[Math.min(index, table.length - 1)] ?? 0;
}
