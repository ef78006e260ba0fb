// What must work in every install.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { solve, toImage, World } from "tilewave";
import { writeCsv } from "tilewave/formats";
import { examples } from "tilewave/gallery";
import { expect, onTestFinished, test } from "vitest";
import { PROJECT } from "../examples/scratch.js";
import { samePicture, scratch, textOf, unpng } from "../support/files.js";
import { run } from "./install.js";

const model = examples.pipes.model();
const SIZE = { width: 70, height: 40 };
const { map } = solve(model, { ...SIZE, seed: 5 });

/** What the programs in user/ must make. */
export const MAPS = {
  solved: map.cells.join(),
  csv: textOf(writeCsv(map)),
  pooled: new World(model, { seed: 5 }).region({ x: 0, y: 0, ...SIZE }).cells.join(),
};

/** The first line is cli-progress and what it needs. */
const PACKAGES = [
  ...["cli-progress", "ansi-regex", "emoji-regex", "is-fullwidth-code-point", "string-width", "strip-ansi"],
  ...["@rgrove", "adler-32", "commander", "crc-32", "fflate", "fzstd", "jsonc-parser", "tilewave", "zod"],
].sort();

export const tool = (name) => join(PROJECT, "node_modules/.bin", name);

export function testUses(install) {
  const at = (path) => join(install.folder, path);
  const COMMAND = "node_modules/.bin/tilewave";

  test("brings its parsers, and only what users need", () => {
    const packages = readdirSync(at("node_modules")).filter((name) => !name.startsWith("."));
    expect(packages.sort()).toEqual(PACKAGES);
    const others = readdirSync(at("node_modules/tilewave")).filter((name) => name !== "README.md");
    expect(others.sort()).toEqual(["LICENSE", "dist", "package.json", "schema.json"]);
    const notices = readFileSync(at("node_modules/tilewave/dist/THIRD-PARTY-NOTICES.txt"), "utf8");
    const bundled = [
      "@gltf-transform/core",
      "fflate",
      "gl-matrix",
      "jpeg-js",
      "jsonc-parser",
      "libwebp",
      "zarrita",
      "zod",
    ];
    for (const name of bundled) expect(notices).toMatch(new RegExp(`=\n${name}[ ,]`));
  });

  async function expectToWork(program) {
    const answer = JSON.parse(await run(scratch()(), process.execPath, program));
    const files = { saved: MAPS.solved, drawn: true, tiled: true };
    expect(answer).toEqual({ ...MAPS, ...files, stored: MAPS.pooled, oneErrorClass: true });
  }

  test.each(["import.mjs", "require.cjs"])("every entry point works in %s", (name) => expectToWork(at(name)));

  test.each([
    ["import.mjs", "cjs"],
    ["import.mjs", "esm"],
    ["require.cjs", "cjs"],
  ])("every entry point works in %s, bundled by esbuild as %s", async (name, format) => {
    // Where there is no node_modules.
    const bundle = scratch()(format === "esm" ? "bundle.mjs" : "bundle.cjs");
    const flags = ["--bundle", "--platform=node", `--format=${format}`, `--outfile=${bundle}`];
    await run(install.folder, tool("esbuild"), name, ...flags);
    await expectToWork(bundle);
  });

  test.each([COMMAND, "node_modules/tilewave/dist/cli.js"])("%s makes a picture", async (command) => {
    rmSync(at("map.png"), { force: true });
    await run(install.folder, at(command), ..."generate example:pipes --size 70x40 --seed 5 -o map.png".split(" "));
    expect(samePicture(unpng(readFileSync(at("map.png"))), toImage(map))).toBe(true);
  });

  test("the command line serves the playground", async () => {
    const child = spawn(at(COMMAND), ["play"], { cwd: install.folder, stdio: ["ignore", "pipe", "ignore"] });
    onTestFinished(() => child.kill());
    const address = String(await once(child.stdout, "data")).trim();
    expect(await (await fetch(address)).text()).toContain("main.js");
    const script = await (await fetch(new URL("main.js", address))).text();
    expect(script === readFileSync(at("node_modules/tilewave/dist/playground/main.js"), "utf8")).toBe(true);
  });

  test("tile names are types, in ESM and CommonJS, without Node's types", async () => {
    copyFileSync(at("names.ts"), at("names.cts"));
    const flags = "--noEmit --strict --module node16 --target es2022 --skipDefaultLibCheck".split(" ");
    expect(await run(install.folder, tool("tsc"), ...flags, "names.ts", "names.cts")).toBe("");
  });
}
