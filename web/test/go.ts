import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll } from "vitest";

const ROOT = join(import.meta.dirname, "../..");
const BUILD_TIMEOUT_MS = 300_000;

/** Builds one of the module's commands before this file's tests, in a folder that is removed after them. */
export function goCommand(pkg: string): { path: string; dir: string } {
  const command = { path: "", dir: "" };
  beforeAll(async () => {
    command.dir = await mkdtemp(join(tmpdir(), "rowfall-"));
    command.path = join(command.dir, basename(pkg));
    await promisify(execFile)("go", ["build", "-o", command.path, pkg], { cwd: ROOT });
  }, BUILD_TIMEOUT_MS);
  afterAll(() => rm(command.dir, { recursive: true, force: true }));
  return command;
}
