import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Builds the server once for the run, around web/dist as it stands, unless ROWFALL_BIN names a binary. */
export default function build() {
  if (process.env.ROWFALL_BIN) return;
  const folder = mkdtempSync(join(tmpdir(), "rowfall-bin-"));
  process.env.ROWFALL_BIN = join(folder, process.platform === "win32" ? "rowfall.exe" : "rowfall");
  execFileSync("go", ["build", "-o", process.env.ROWFALL_BIN, "./cmd/rowfall"], {
    cwd: join(import.meta.dirname, "../../.."),
    stdio: "inherit",
  });
  return () => rmSync(folder, { recursive: true });
}
