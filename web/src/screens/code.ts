/** Reads a room code as people type it, or out of a room's link. Returns null for anything else. */
export function parseCode(text: string): string | null {
  const typed = /.*\/r\/([^/?#\s]+)/.exec(text)?.[1] ?? text;
  const code = typed.toUpperCase().replace(/[\s-]/g, "").replace(/O/g, "0").replace(/[IL]/g, "1");
  return /^[0-9A-TV-Z]{6}$/.test(code) ? code : null;
}
