import { readFileSync } from "node:fs";
import { analyze } from "tilewave";
import { load } from "tilewave/node";
import { expect, test } from "vitest";
import { classicPath, CORPUS } from "../../bench/corpus.js";
import { readClassicSamples } from "../../src/formats/classic/samples.ts";

test.skipIf(!CORPUS)("no entry of the classic samples.xml has groups that cannot meet", async () => {
  const name = classicPath("samples.xml");
  const found = [];
  for (const { path, modelOptions } of readClassicSamples({ name, bytes: readFileSync(name) }))
    for (const { group, message } of analyze(await load(path, modelOptions)).findings)
      if (group) found.push(`${path}: ${message}`);
  expect(found).toEqual([]);
});
