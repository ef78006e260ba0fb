// What the page shows of an editor's level is what its exports hold.
import { unzipSync } from "fflate";
import { toImage } from "tilewave";
import { loadMap } from "tilewave/node";
import { expect, test } from "vitest";
import * as godot from "../formats/godot-fixtures.js";
import { ART, level, textOfProject, tile } from "../formats/ldtk-fixtures.js";
import { picture, png, samePicture, scratch, unpng } from "../support/files.js";
import { inFolder, ROOMS, TILED_LEVEL } from "./inputs.js";
import { eventually, SMALL } from "./page.js";

const TWICE = [...ROOMS, ...ROOMS].map((row) => row.repeat(2));
const ldtkProject = (more) => ({
  "game.ldtk": textOfProject([
    level(
      "Cave",
      TWICE.map((row) => row.replaceAll("o", "~")),
      more,
    ),
  ]),
  ...ART,
});

export function editorTests(open) {
  test("opens the level of a Godot project, asks only for what it reads, and exports a scene", async () => {
    const cells = godot.drawn(TWICE.map((row) => row.replace(/./g, (letter) => ".#o".indexOf(letter))));
    const resources =
      '[ext_resource type="Texture2D" path="res://hero.png" id="2_h"]\n' +
      '[ext_resource type="PackedScene" path="res://coin.tscn" id="3_c"]\n';
    const coin = '[node name="Coin" parent="." instance=ExtResource("3_c")]\n';
    const { "art/land.png": art, ...files } = {
      "project.godot": "config_version=5\n",
      "menu.tscn": '[gd_scene format=3]\n\n[node name="Menu" type="Control"]\n',
      "art/set.tres": godot.tileSet(),
      "art/land.png": godot.ART,
      "levels/cave.tscn": godot.scene([godot.layer("Ground", cells), coin], { resources }),
    };
    const app = await open(SMALL);
    await app.drop(inFolder("game", files));
    await app.says("#problem-text", /the file that is missing: game\/art\/land.png$/);
    await app.pick({ "land.png": art });
    await app.says("#source-size", "3 tiles");
    await app.idle();
    expect(await app.text("#problem-text")).not.toContain("missing");
    const [saved, scene, link] = await app.export("PNG", "Godot", "Copy link");
    expect(String(scene)).toContain('path="res://art/set.tres"');
    const at = scratch({ ...files, "art/land.png": art, "levels/map.tscn": scene });
    expect(samePicture(toImage(await loadMap(at("levels/map.tscn"))), unpng(saved))).toBe(true);
    expect(await (await open(link)).export("PNG")).toEqual([saved]);
  });

  test("offers every format that the library writes, and says why one does not suit", async () => {
    const app = await open(SMALL);
    const [saved, zipped, text] = await app.export("PNG", "Godot", "CSV");
    expect(await app.page.locator("#formats button").allTextContents()).toEqual(
      expect.arrayContaining(["JSON", "Tiled", "TMJ", "LDtk", "Godot", "Vox", "GLB", "CSV", "TXT"]),
    );
    expect(samePicture(toImage(await loadMap(scratch(unzipSync(zipped))("map.tscn"))), unpng(saved))).toBe(true);
    expect(String(text).trim().split("\n")).toHaveLength(6);
    await app.button("Export");
    await app.button("GLB");
    await app.says("#export-status", "glTF kit");
  });

  test("shows the objects and the background of a Tiled export, which finds its art beside the level", async () => {
    const scenery = `<objectgroup id="7" name="things" color="#ff00ff">
      <object id="1" name="start" x="8" y="8" width="4" height="4"/>
      <object id="2" name="flag" gid="100" x="40" y="12" width="4" height="4"/>
    </objectgroup></map>`;
    const flags = `<tileset firstgid="100" name="flags" tilewidth="4" tileheight="4"><image source="flag.png"/></tileset><layer`;
    const map = TILED_LEVEL["level.tmx"]
      .replace("<map ", '<map backgroundcolor="#123456" ')
      .replace("<layer", flags)
      .replace("</map>", scenery);
    const art = {
      "t.png": png(picture(...Array(16).fill("....kkkkwwww...."))),
      "flag.png": png(picture(...Array(4).fill("gggg"))),
    };
    const app = await open(SMALL);
    await app.drop(inFolder("game", { "level.tmx": map, ...art }));
    await app.opened("level.tmx");
    await app.page.waitForSelector(".version:nth-child(2)[aria-busy=false]");
    const [written] = await app.export("Tiled");
    await loadMap(scratch({ "map.tmx": written, ...art })("map.tmx"));
    const placeOf = (name) =>
      ["x", "y"].map((axis) => Number(new RegExp(`<object(?=[^>]*"${name}")[^>]* ${axis}="(\\d+)`).exec(written)[1]));
    const colorAt = (x, y) =>
      app.page
        .locator(".version:nth-child(2) canvas")
        .evaluate((canvas, at) => [...canvas.getContext("2d").getImageData(...at, 1, 1).data], [x, y]);
    const [flag, start] = [placeOf("flag"), placeOf("start")];
    expect(await colorAt(flag[0] + 2, flag[1] - 2)).toEqual([0, 255, 0, 255]);
    const [red, green] = await colorAt(start[0] + 2, start[1] + 2);
    expect(red - green).toBeGreaterThan(20);
    await app.tab("Map");
    for (const color of ["00ff00", "123456"]) await eventually(() => app.count("#map", color)).toBeGreaterThan(0);

    // Only an object has this picture.
    await app.pick({ "flag.png": png(picture(...Array(4).fill("bbbb"))) });
    await eventually(() => app.count("#map", "0000ff")).toBeGreaterThan(0);
    const linked = await open((await app.export("Copy link"))[0]);
    await eventually(() => linked.count("#map", "0000ff")).toBeGreaterThan(0);
  });

  test("gives Tiled the art that an LDtk project is shown with", async () => {
    const app = await open(SMALL);
    await app.drop(ldtkProject());
    await app.opened("game.ldtk");
    const [saved, zipped] = await app.export("PNG", "Tiled");
    expect(samePicture(toImage(await loadMap(scratch(unzipSync(zipped))("map.tmx"))), unpng(saved))).toBe(true);
  });

  test("says that Symmetry costs an LDtk project its art", async () => {
    const app = await open(SMALL);
    await app.drop(ldtkProject({ tiles: [tile(0, 0, 9), tile(8, 5, 9)] }));
    await app.opened("game.ldtk");
    expect(await app.text("#problem-text")).not.toContain("art");
    await app.page.selectOption("#symmetry", "8");
    await app.says("#problem-text", /without the editor’s art: LDtk cannot turn.*“As drawn” for “Symmetry”/);
  });

  test("finds maps as like their level with Symmetry as without", async () => {
    const app = await open(SMALL);
    async function alike() {
      await app.idle();
      await app.page.waitForSelector(".version:nth-child(4)[aria-busy=false]");
      return Number(/(\d+)% alike/.exec(await app.text(".version:nth-child(2)"))[1]);
    }
    await app.drop(TILED_LEVEL);
    await app.opened("level.tmx");
    const plain = await alike();
    await app.page.selectOption("#symmetry", "8");
    await app.says("#source-size", "24 tiles");
    expect(await alike()).toBeGreaterThan(0.75 * plain);
  });
}
