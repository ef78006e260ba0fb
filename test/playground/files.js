import { loadMap } from "tilewave/node";
import { expect, test } from "vitest";
import { ART, level, textOfProject } from "../formats/ldtk-fixtures.js";
import { CORNERS, picture as noise, wangTileset } from "../formats/tiled-fixtures.js";
import { decode, model, vox } from "../formats/vox-fixtures.js";
import { picture, png, scratch } from "../support/files.js";
import { CLASSIC_SET, inFolder, ROOMS, TILED_LEVEL } from "./inputs.js";
import { eventually, SMALL } from "./page.js";

const FLOOR = Array.from({ length: 36 }, (_, at) => [at % 6, Math.floor(at / 6), 0, 1]);
const POST = vox("post.vox", model([6, 6, 4], [...FLOOR, [2, 2, 1, 2], [2, 2, 2, 2]])).bytes;

const choicesOf = ({ page }, list) => page.locator(`${list} option`).allTextContents();

export function fileTests(open) {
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
    for (const row of (await app.map()).forms) expect(new Set(row).size).toBeLessThanOrEqual(2);

    const land = wangTileset("corner", CORNERS);
    const plain = /<wangset .*<\/wangset>/s
      .exec(wangTileset("corner", CORNERS.slice(0, 1)))[0]
      .replace("Land", "Plain");
    await app.pick({ "wang.tsx": land.replace("</wangsets>", `${plain}</wangsets>`), "t.png": TILED_LEVEL["t.png"] });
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
