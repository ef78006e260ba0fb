// Runs the commands of each guide in their order, against the built package. The commands of a page share a folder.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { PROJECT, scratchFolder } from "../examples/scratch.js";
import { PAGES, readPage } from "./manual.js";

const GUIDES = PAGES.filter(({ path }) => path.startsWith("docs/guides/"));

test.each(GUIDES)("$path has a picture and a program, and the README links to it", ({ path, prose, blocks }) => {
  expect(prose).toContain("](../images/");
  expect(blocks.map(({ language }) => language)).toContain("js");
  expect(readPage("README.md").prose).toContain(`(${path})`);
});

for (const { path, blocks } of GUIDES) {
  const commands = blocks.flatMap(({ language, code }) => (language === "sh" ? code.trim().split("\n") : []));
  if (commands.length === 0) continue;
  describe(path, () => {
    const cwd = scratchFolder();
    test.each(commands)("%s", (command) => {
      // Without its comment, and without the file that takes what it prints.
      const [npx, name, ...words] = command.replace(/ +[#>] .*/, "").split(" ");
      expect([npx, name]).toEqual(["npx", "tilewave"]);
      const { status, stderr } = spawnSync(process.execPath, [join(PROJECT, "dist/cli.cjs"), ...words], { cwd });
      expect(status, String(stderr)).toBe(0);
      for (const output of words.filter((_, at) => words[at - 1] === "-o"))
        expect(statSync(join(cwd, output)).size).toBeGreaterThan(0);
    });
  });
}
