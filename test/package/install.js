// Installs the package as a user would, in a folder outside the checkout.
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll } from "vitest";
import { PROJECT } from "../examples/scratch.js";

/** An install from git fetches every tool and builds. */
const MOST_MS = 900_000;

/** Resolves to what a program prints, and rejects with all of that if it fails. */
export const run = (cwd, program, ...args) =>
  promisify(execFile)(program, args, { cwd }).then(
    ({ stdout }) => stdout,
    ({ message, stdout }) => Promise.reject(new Error(message + stdout)),
  );

/** What a commit of the working tree would hold. */
async function copySource(folder) {
  const listed = await run(PROJECT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  const paths = listed.split("\0").filter((path) => path && existsSync(join(PROJECT, path)));
  for (const path of paths) cpSync(join(PROJECT, path), join(folder, path));
}

/** Packs the present build. Its scripts are left out, since `prepare` would build it again. */
export async function tarball(source) {
  cpSync(join(PROJECT, "dist"), join(source, "dist"), { recursive: true });
  const manifest = join(source, "package.json");
  writeFileSync(manifest, JSON.stringify({ ...JSON.parse(readFileSync(manifest, "utf8")), scripts: {} }));
  return join(source, (await run(source, "npm", "pack", "--silent")).trim());
}

export async function gitUrl(source) {
  const git = (...args) => run(source, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", ...args);
  await git("init");
  await git("add", "--all");
  await git("commit", "--no-gpg-sign", "--message", "Copy the working tree");
  return `git+${pathToFileURL(source)}`;
}

/** Gives the folder of a user's project, which has the package from `publish` once the tests start, and that origin. */
export function useInstall(publish) {
  const install = {};
  let root;
  beforeAll(async () => {
    root = mkdtempSync(join(tmpdir(), "tilewave-install-"));
    const source = join(root, "source");
    await copySource(source);
    install.origin = await publish(source);
    install.folder = join(root, "project");
    mkdirSync(install.folder);
    cpSync(new URL("user", import.meta.url), install.folder, { recursive: true });
    writeFileSync(join(install.folder, "package.json"), '{ "type": "module" }');
    await run(install.folder, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", install.origin);
  }, MOST_MS);
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return install;
}
