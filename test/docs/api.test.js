import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PROJECT } from "../examples/scratch.js";

const read = (path) => readFileSync(join(PROJECT, path), "utf8");

/** Types included, which a module's keys would leave out. */
function exportsOf(source) {
  const lists = Array.from(source.matchAll(/^export (?:type )?\{([^}]*)\}/gm), ([, list]) => list.split(","));
  const listed = lists.flat().flatMap((entry) => entry.match(/(\w+)\s*$/)?.[1] ?? []);
  return [...listed, ...Array.from(source.matchAll(/^export (?:const|class|type) (\w+)/gm), ([, name]) => name)];
}

test.each([".", "gallery", "workers", "formats", "node", "node/store"])(
  "api.md names each export of src/%s",
  (folder) => {
    const named = new Set(read("docs/reference/api.md").match(/(?<=`|`new )\w+/g));
    const exported = exportsOf(read(`src/${folder}/index.ts`));
    expect(exported).not.toEqual([]);
    expect(exported.filter((name) => !named.has(name))).toEqual([]);
  },
);
