import { loadMap } from "tilewave/node";
import { expect, test } from "vitest";
import { ART, level, textOfProject } from "../formats/ldtk-fixtures.js";
import { CORNERS, layer, picture as noise, tmx, wangTileset } from "../formats/tiled-fixtures.js";
import { decode, model, vox } from "../formats/vox-fixtures.js";
import { picture, png, scratch, unpng } from "../support/files.js";
import { CLASSIC_SET, inFolder, ROOMS, TILED_LEVEL } from "./inputs.js";
import { eventually, SMALL } from "./page.js";

const FLOOR = Array.from({ length: 36 }, (_, at) => [at % 6, Math.floor(at / 6), 0, 1]);
const POST = vox("post.vox", model([6, 6, 4], [...FLOOR, [2, 2, 1, 2], [2, 2, 2, 2]])).bytes;

const choicesOf = ({ page }, list) => page.locator(`${list} option`).allTextContents();

const tileSetOf = (name) =>
  `<tileset name="${name}" tilewidth="4" tileheight="4" tilecount="1" columns="1"><image source="t.png" width="4" height="4"/></tileset>`;
const plain = (letter) => png(picture(...Array(4).fill(letter.repeat(4))));
const levelOf = (rows, ...sets) =>
  tmx(
    rows[0].length,
    rows.length,
    sets.map((source, index) => `<tileset firstgid="${index + 1}" source="${source}"/>`).join("") + layer(rows),
  );
const STRIPES = Array(4).fill([1, 2, 1, 2, 1, 2]);
/** Each of its tile sets has a picture named t.png. */
const twoSets = (first = "a/") => ({
  "level.tmx": levelOf(STRIPES, `${first}a.tsx`, "b/b.tsx"),
  [`${first}a.tsx`]: tileSetOf("a"),
  "b/b.tsx": tileSetOf("b"),
  [`${first}t.png`]: plain("r"),
  "b/t.png": plain("b"),
});
const without = (path, files) => Object.fromEntries(Object.entries(files).filter(([name]) => name !== path));

/** Which of red, green and blue the picture of the level has. */
const showsColors = (app, letters) =>
  eventually(async () => {
    const counts = await Promise.all(["ff0000", "00ff00", "0000ff"].map((color) => app.count("#level", color)));
    return [..."rgb"].filter((_, index) => counts[index] > 0).join("");
  }).toBe(letters);

export function fileTests(open) {
  test.for([
    ["game/a/t.png", inFolder("game", twoSets())],
    ["game/b/t.png", inFolder("game", twoSets())],
    ["b/t.png", twoSets("")],
    ["t.png", twoSets("")],
  ])("asks for %s though another tile set has a t.png, and takes it without its folder", async ([path, files]) => {
    const app = await open(SMALL);
    await app.drop(without(path, files));
    await app.says("#problem-text", `the file that is missing: ${path}`);
    await app.pick({ "t.png": files[path] });
    await showsColors(app, "rb");
    expect(await app.text("#problem-text")).not.toContain("missing");
  });

  test("opens a complete level beside one that waits for a picture of the same tile set", async () => {
    const { "level.tmx": map, ...shared } = twoSets();
    const app = await open(SMALL);
    await app.drop(without("a/t.png", twoSets()));
    await app.says("#problem-text", "missing: a/t.png");
    await app.drop({ "second.tmx": map, ...shared });
    await app.opened("second.tmx");
    await showsColors(app, "rb");
    expect(await app.otherWork()).toEqual(["level.tmx"]);

    // A classic set does not name its pictures, which are its own all the same.
    const classic = '<set><tiles><tile name="t"/></tiles><neighbors><neighbor left="t" right="t"/></neighbors></set>';
    await app.pick({ "Town.xml": classic, "t.png": plain("g") });
    await app.opened("Town.xml");
  });

  test("puts a corrected or repainted picture, or an edited level, in the place of its namesake", async () => {
    const files = inFolder("game", twoSets());
    const app = await open(SMALL);
    const state = async () => [await app.text("#source-title"), await app.page.inputValue("#width")];
    await app.drop({ ...files, "game/b/t.png": "not a picture" });
    await app.says("#problem-text", "game/b/t.png: this is not");
    await app.drop({ "b/t.png": plain("b") });
    await showsColors(app, "rb");
    await app.enter("Width", 9);
    const bookmark = await app.address("width=9");

    await app.pick({ "t.png": plain("g") });
    await app.says("#problem-text", "t.png could be game/a/t.png or game/b/t.png");
    await app.drop({ "a/t.png": plain("g") });
    await showsColors(app, "gb");
    await app.pick({ "level.tmx": levelOf(Array(4).fill([2, 2, 2]), "a/a.tsx", "b/b.tsx") });
    await showsColors(app, "b");
    expect([await state(), await app.otherWork()]).toEqual([["level.tmx", "9"], []]);
    await app.button("Undo");
    await showsColors(app, "gb");
    await showsColors(await app.newTab(bookmark), "gb");

    // Work that is not open gives its options, and stays as it is.
    await app.radio("pipes");
    await app.drop({ ...files, "game/b/t.png": plain("g") });
    await showsColors(app, "rg");
    expect([await state(), await app.otherWork()]).toEqual([["level.tmx", "9"], ["level.tmx"]]);
  });

  test("names all the missing files at once, and lets them join the set that waits", async () => {
    const { "Yard.xml": xml, "Yard/lawn.png": lawn, ...others } = CLASSIC_SET;
    const app = await open(SMALL);
    await app.pick({ "Yard.xml": xml });
    await app.says("#problem-text", "the 3 files that are missing: Yard/lawn.png, Yard/path.png, Yard/pond.png");
    await app.pick({ "lawn.png": lawn });
    await app.says("#problem-text", "the 2 files that are missing: Yard/path.png, Yard/pond.png");
    await app.pick(others);
    expect(new Set((await app.map()).names.flat())).toEqual(new Set(["lawn", "path", "pond"]));
    expect(await app.text("#source-title")).toBe("Yard.xml");
    expect(await choicesOf(app, "#subset")).toEqual(["Default", "Dry"]);

    await app.pick({ "photo.tmx": TILED_LEVEL["level.tmx"].replace("t.png", "t.jpg"), "t.jpg": "JFIF" });
    await app.says("#problem-text", /t.jpg: this is not a PNG file.*untick “Pictures”/);
    await app.page.uncheck("#images");
    await app.says("#source-size", "3 tiles");
  });

  test("cuts tiles that are higher than wide, and keeps that in the link", async () => {
    const rows = ROOMS.flatMap((row) =>
      Array(3).fill(row.replace(/./g, (letter) => "kwr"[".#o".indexOf(letter)].repeat(2))),
    );
    const app = await open(SMALL);
    await app.pick({ "shot.png": png(picture(...rows)) });
    await app.opened("shot.png");
    await app.enter("Cut into tiles of", "2x3");
    await app.says("#source-size", "3 tiles");
    const linked = await open((await app.export("Copy link"))[0]);
    expect(await linked.page.inputValue("#tile-size")).toBe("2×3");
    const { width, height } = unpng((await linked.export("PNG"))[0]);
    const { names } = await linked.map();
    expect([width / names[0].length, height / names.length]).toEqual([2, 3]);
  });

  test("finds what to read in a picked folder", async () => {
    const app = await open(SMALL);
    async function startsIn(folder, files) {
      await app.page.setInputFiles("#folder", scratch(inFolder(folder, files))(folder));
      await eventually(async () => (await choicesOf(app, "#start")).join()).toContain(`${folder}/`);
      await app.idle();
      expect(await app.text("#problem-text")).toBe("");
      return choicesOf(app, "#start");
    }
    const stray = { "package.json": '{ "name": "game", "icon": "post.vox" }', "README.txt": "ab\nba" };
    expect((await startsIn("yard", { ...stray, ...CLASSIC_SET }))[0]).toBe("yard/Yard.xml");
    expect(await startsIn("kit", { ...stray, "post.vox": POST })).toEqual(["kit/post.vox"]);

    const { "level.tmx": map, "t.png": art } = TILED_LEVEL;
    expect((await startsIn("one", { ...TILED_LEVEL, "next.tmx": map }))[0]).toBe("level.tmx and 1 more");
    const unrelated = { ...TILED_LEVEL, "other.tmx": map.replace("t.png", "u.png"), "u.png": art };
    expect((await startsIn("two", unrelated))[0]).toBe("two/level.tmx");
    await app.page.selectOption("#start", "two/other.tmx");
    await app.opened("other.tmx");
  });

  test("opens a tile sheet, a Wang set, an LDtk project and a voxel model", async () => {
    const app = await open(SMALL);
    await app.pick({ "shot.png": png(noise(256, 64)) });
    await app.says("#problem-text", /the limit is.*screenshot.*“Cut into tiles of”/);

    const halves = (...pairs) => [0, 1].flatMap((y) => Array(2).fill(pairs.map((pair) => pair[y].repeat(4)).join("")));
    await app.pick({ "sheet.png": png(picture(...halves("gg", "gb", "bb", "bg", "rr"))) });
    await app.opened("sheet.png");
    await app.enter("Cut into tiles of", 4);
    await app.page.selectOption("#read-as", "Tiles");
    await app.says("#source-size", "4 tiles");
    expect(await app.text("#problem-text")).toContain("left out");
    for (const place of ["#problem-text", "#left-out"]) expect(await app.count(`${place} canvas`, "ff0000")).toBe(16);
    for (const row of (await app.map()).forms) expect(new Set(row).size).toBeLessThanOrEqual(2);

    const land = wangTileset("corner", CORNERS);
    const bare = /<wangset .*<\/wangset>/s.exec(wangTileset("corner", CORNERS.slice(0, 1)))[0].replace("Land", "Plain");
    await app.pick({ "wang.tsx": land.replace("</wangsets>", `${bare}</wangsets>`), "t.png": TILED_LEVEL["t.png"] });
    await app.says("#source-size", "16 tiles");
    expect(await choicesOf(app, "#wang-set")).toEqual(["Default", "Land", "Plain"]);
    await app.page.selectOption("#wang-set", "Plain");
    await app.says("#source-size", /^1 tile$/);

    const rows = ROOMS.map((row) => row.replaceAll("o", "~").repeat(2));
    await app.drop({ "game.ldtk": textOfProject([level("Cave", [...rows, ...rows])]), ...ART });
    await app.opened("game.ldtk");
    const [project] = await app.export("LDtk");
    const map = await loadMap(scratch({ "map.ldtk": project, ...ART })("map.ldtk"));
    expect([map.width, map.height, map.tiles.length]).toEqual([16, 10, 3]);

    await app.pick({ "post.vox": POST });
    await app.opened("post.vox");
    expect(decode((await app.export("Vox"))[0]).voxels.size).toBeGreaterThanOrEqual(16 * 16);
  });
}
