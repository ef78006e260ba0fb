import {
  chmodSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { pathToFileURL } from "node:url";
import { solve } from "tilewave";
import { load, loadImage, loadMap, save } from "tilewave/node";
import { describe, expect, test } from "vitest";
import { layer, picture as tiledPicture, TILESET, tmx } from "../formats/tiled-fixtures.js";
import { CLASSIC } from "../support/classic.js";
import { namesOf, picture, png, scratch } from "../support/files.js";

const mapOf = async (...inputs) => solve(await load(...inputs), { width: 6, height: 4, seed: 1 }).map;

test.each(["csv", "txt", "json", "CSV"])(
  "a map comes back from .%s, in a folder that is made for it",
  async (extension) => {
    const at = scratch({ "coast.txt": "LLCS\nLCSS\nLCSS\n" });
    const map = await mapOf(at("coast.txt"));
    await save(at(`new/folder/map.${extension}`), map);
    expect(namesOf(await loadMap(at(`new/folder/map.${extension}`)))).toEqual(namesOf(map));
    expect(readdirSync(at("new/folder"))).toEqual([`map.${extension}`]);
  },
);

test("a picture comes back, and a path may be a URL", async () => {
  const url = pathToFileURL(scratch()("a b.png"));
  await save(url, picture("rg", ".k"));
  expect(await loadImage(url)).toEqual(picture("rg", ".k"));
});

test.each([
  ["lost.png", {}, /lost\.png: cannot read: there is no such file/],
  ["tilesets", {}, /tilesets: this is a folder/],
  ["a.bmp", {}, /a\.bmp: the extension does not name a format/],
  ["samples/Box.png", { subset: "x" }, /Box\.png: the option "subset" does not apply/],
  ["samples/Box.png", { size: 3 }, /unknown key "size"/],
  ["samples/Box.png", { n: 5, periodicInput: false }, /Box\.png: .*4×4/],
  ["tilesets/Pipes.xml", { model: "adjacent" }, /learns from a sample, and this is a classic tile set/],
])("load refuses %s with %j", async (path, options, message) => {
  const error = await load(scratch({ ...CLASSIC, "a.bmp": "" })(path), options).catch((thrown) => thrown);
  expect(error).toMatchObject({ name: "TilewaveError", message: expect.stringMatching(message) });
});

test("no input is replaced, under any of its names", async () => {
  const at = scratch(CLASSIC);
  const map = await mapOf(at("tilesets/Pipes.xml"));
  symlinkSync(at("tilesets/Pipes/line.png"), at("soft.png"));
  linkSync(at("tilesets/Pipes/line.png"), at("hard.png"));
  for (const name of ["tilesets/Pipes/line.png", "soft.png", "hard.png"]) {
    await expect(save(at(name), map)).rejects.toThrow("this file is an input");
  }
  expect(readFileSync(at("hard.png"))).toEqual(CLASSIC["tilesets/Pipes/line.png"]);
});

test("a picture that goes beside the output does not replace an input either", async () => {
  const at = scratch({ "rules.sheet.png": CLASSIC["samples/Box.png"] });
  await expect(save(at("rules.json"), await load(at("rules.sheet.png"), { tileSize: 2 }))).rejects.toThrow(
    "is an input",
  );
  expect(readdirSync(at())).toEqual(["rules.sheet.png"]);
});

describe("files that a Tiled map refers to", () => {
  const art = png(tiledPicture(16, 16));
  const contents = {
    "maps/in.tmx": tmx(
      2,
      2,
      `<properties><property name="normals" type="file" value="normals.png"/></properties>${TILESET}
      <imagelayer name="Sky"><image source="sky.png"/></imagelayer>${layer([
        [1, 1],
        [1, 1],
      ])}`,
    ),
    ...Object.fromEntries(["t", "sky", "normals"].map((name) => [`maps/${name}.png`, art])),
  };

  test("are not replaced, though they were never read", async () => {
    const at = scratch(contents);
    const map = await mapOf(at("maps/in.tmx"), { images: false });
    for (const name of ["t", "sky", "normals"]) {
      await expect(save(at(`maps/${name}.png`), map)).rejects.toThrow("refers to it");
    }
    await expect(save(at("maps/t.png"), await loadMap(at("maps/in.tmx")))).rejects.toThrow("refers to it");
    await save(at("saved.json"), map);
    await expect(save(at("maps/t.png"), await mapOf(at("saved.json")))).rejects.toThrow("refers to it");
  });

  test("are still found when a saved map has moved with them", async () => {
    const at = scratch(contents);
    await save(at("maps/saved/a.json"), await mapOf(at("maps/in.tmx")));
    renameSync(at("maps"), at("moved"));
    await save(at("out.tmj"), await loadMap(at("moved/saved/a.json")));
    const { properties, tilesets } = JSON.parse(readFileSync(at("out.tmj")));
    expect([properties[0].value, tilesets[0].image]).toEqual(["moved/normals.png", "moved/t.png"]);
  });
});

test("the picture of a tile outside the subset is not replaced", async () => {
  const at = scratch(CLASSIC);
  const map = await mapOf(at("tilesets/Pipes.xml"), { subset: "No corners" });
  await expect(save(at("tilesets/Pipes/corner.png"), map)).rejects.toThrow("refers to it");
});

test("replacing a file keeps its mode and the links to it", async () => {
  const at = scratch({ "a.txt": "aa\naa", "old.txt": "old" });
  chmodSync(at("old.txt"), 0o640);
  symlinkSync(at("old.txt"), at("link.txt"));
  await save(at("link.txt"), await mapOf(at("a.txt")));
  expect(readFileSync(at("old.txt"), "utf8")).toBe("aaaaaa\n".repeat(4));
  expect([statSync(at("old.txt")).mode & 0o777, lstatSync(at("link.txt")).isSymbolicLink()]).toEqual([0o640, true]);
});

test("what cannot be written leaves the folder as it was", async () => {
  const at = scratch({ "a.txt": "aa\naa", "old.csv": "old" });
  mkdirSync(at("folder.csv"));
  const map = await mapOf(at("a.txt"));
  await expect(save(at("map.bmp"), map)).rejects.toThrow("the name must end in .png, .json, .tmx");
  await expect(save(at("folder.csv"), map)).rejects.toThrow("this is a folder");
  await expect(save(at("old.csv/map.csv"), map)).rejects.toThrow("a part of the path is not a folder");
  await expect(save(at("old.csv"), { ...map, width: 7 })).rejects.toThrow("but has 24 cells");
  await expect(save(at("old.csv"), { status: "solved", map })).rejects.toThrow("the map of a solved result");
  chmodSync(at("old.csv"), 0o444);
  await expect(save(at("old.csv"), map)).rejects.toThrow("the file is read-only");
  expect([readdirSync(at()), readFileSync(at("old.csv"), "utf8")]).toEqual([["a.txt", "folder.csv", "old.csv"], "old"]);
});
