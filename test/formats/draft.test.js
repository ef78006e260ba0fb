import { adjacentModel, solve, tiledModel, toImage, verify } from "tilewave";
import { readDraft, readJob, writeText } from "tilewave/formats";
import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";
import { memoryFiles, namesOf, picture, png, samePicture, textOf } from "../support/files.js";

async function fill(model, name, content) {
  const { map, constraints, complete } = await readDraft(name, memoryFiles({ [name]: content }), model);
  const result = solve(model, { width: map.width, height: map.height, seed: 2, constraints });
  expect(verify(model, result.map)).toEqual([]);
  return complete(result.map);
}

const stripes = adjacentModel(["abc", "abc"], { periodicInput: true });

test.each([
  ["a.txt", "?b??\n????"],
  ["a.csv", ",b,,\n,,,\n"],
])("the open cells of %s are filled", async (name, content) => {
  expect(textOf(writeText(await fill(stripes, name, content)))).toBe("abca\nabca\n");
});

test("a picture of tiles keeps what is drawn", async () => {
  const model = examples.kingdom.model();
  const image = toImage(solve(model, { width: 8, height: 8, seed: 1 }).map);
  const half = image.data.length / 2;
  const filled = toImage(await fill(model, "a.png", png({ ...image, data: image.data.slice().fill(0, half) })));
  expect(Buffer.from(filled.data.subarray(0, half)).equals(Buffer.from(image.data.subarray(0, half)))).toBe(true);
  expect(samePicture(filled, image)).toBe(false);
});

test("the classic text of a map with turned tiles comes back as that map", async () => {
  const model = examples.pipes.model();
  const { map } = solve(model, { width: 12, height: 12, seed: 1 });
  expect(namesOf(await fill(model, "a.txt", textOf(writeText(map))))).toEqual(namesOf(map));
});

const TWINS = {
  tiles: { left: { color: "#f00" }, right: { color: "#f00" }, gap: { color: "#00f" } },
  rules: [
    ["left", "right", "east"],
    ["right", "gap", "east"],
    ["gap", "left", "east"],
  ],
};

test("of tiles that look alike, the one that fits is taken", async () => {
  expect(namesOf(await fill(tiledModel(TWINS), "a.png", png(picture("rb.r"))))).toEqual([
    ["right", "gap", "left", "right"],
  ]);
});

test.each([
  [{ type: "keep", piece: "a.png", at: { x: 1, y: 0 } }, "rr", "gap,left,right"],
  [{ type: "inpaint", map: "a.png", areas: [{ x: 1, y: 0, width: 1, height: 1 }] }, "rrr", "right,gap,left"],
])("a job file takes the same picture in $type", async (constraint, row, expected) => {
  const job = { tilewave: 1, model: { type: "tiled", ...TWINS }, width: 3, height: 1, constraints: [constraint] };
  const { model, options } = await readJob(
    "a.json",
    memoryFiles({ "a.json": JSON.stringify(job), "a.png": png(picture(row)) }),
  );
  expect(namesOf(solve(model, options).map).join()).toBe(expected);
});

test("what the model lacks is named, with its place", async () => {
  await expect(fill(stripes, "a.txt", "??\n?x")).rejects.toThrow(
    'a.txt: cell 1,1 holds "x", which the model does not have',
  );
  await expect(fill(tiledModel(TWINS), "a.png", png(picture("r.g")))).rejects.toThrow("a.png: pixel 2,0 is #00ff00ff");
});
