// What must work in every install.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { solve, toImage, World } from "tilewave";
import { writeCsv } from "tilewave/formats";
import { examples } from "tilewave/gallery";
import { expect, onTestFinished, test } from "vitest";
import { PROJECT } from "../examples/scratch.js";
import { samePicture, textOf, unpng } from "../support/files.js";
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

export const tool = (name) => join(PROJECT, "node_modules/.bin", name);

export function testUses(install) {
  const at = (path) => join(install.folder, path);
  const COMMAND = "node_modules/.bin/tilewave";

  test("brings no other package, and only what users need", () => {
    expect(readdirSync(at("node_modules")).filter((name) => !name.startsWith("."))).toEqual(["tilewave"]);
    const others = readdirSync(at("node_modules/tilewave")).filter((name) => name !== "README.md");
    expect(others.sort()).toEqual(["LICENSE", "dist", "package.json", "schema.json"]);
    const notices = readFileSync(at("node_modules/tilewave/dist/THIRD-PARTY-NOTICES.txt"), "utf8");
    for (const name of ["commander", "fflate", "pngjs", "zod"]) expect(notices).toContain(`\n${name} `);
  });

  test.each(["import", "require"])("every entry point works through %s", async (how) => {
    const answer = JSON.parse(await run(install.folder, process.execPath, "program.cjs", how));
    expect(answer).toEqual({ ...MAPS, saved: MAPS.solved, stored: MAPS.pooled, oneErrorClass: true });
  });

  test("the command line makes a picture", async () => {
    await run(install.folder, at(COMMAND), ..."generate example:pipes --size 70x40 --seed 5 -o map.png".split(" "));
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
