import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));

/** A folder like a user's, with the built package installed and a copy of examples/. It goes when the tests end. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "tilewave-"));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(PROJECT, join(folder, "node_modules", "tilewave"), "junction");
  cpSync(join(PROJECT, "examples"), join(folder, "examples"), { recursive: true });
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
