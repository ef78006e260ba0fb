import { writeFileSync } from "node:fs";
import { inflateRawSync } from "node:zlib";
import { learn, overlappingModel, solve, toImage } from "tilewave";
import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";
import { picture, png, samePicture, scratch, unpng } from "../support/files.js";
import { ROOMS, tileSet } from "./inputs.js";
import { eventually, pictureFromCode, play, SMALL } from "./page.js";

const MARKUP = '<img src=x onerror="alert(1)">';

/** Of those that only some models have. */
async function shownFields({ page }) {
  const shown = [];
  for (const field of ["#novelty", "#n", "#ground"]) if (await page.isVisible(field)) shown.push(field);
  return shown;
}

export function sourceTests(open) {
  test("shows the example that is picked, with the options that are set", async () => {
    const app = await open(SMALL);
    await app.radio("maze");
    await app.page.selectOption("#n", "2");
    await app.page.check("#periodic");
    await app.enter("Width", 20);
    await app.enter("Seed", 'a "b" & c');
    const model = overlappingModel(examples.maze.sample, { ...examples.maze.modelOptions, n: 2 });
    const { map } = solve(model, { ...examples.maze.solveOptions, width: 20, periodic: true, seed: 'a "b" & c' });
    const [saved, code] = await app.export("PNG", "Copy code");
    expect(samePicture(unpng(saved), toImage(map))).toBe(true);
    expect(samePicture(await pictureFromCode(code, scratch()), toImage(map))).toBe(true);

    await eventually(() => app.page.url()).toContain("seed=a");
    await app.page.reload();
    expect(await app.export("PNG")).toEqual([saved]);
    await eventually(() => app.page.locator("#examples canvas[class]").count()).toBe(Object.keys(examples).length);
  });

  test("learns a level, with a novelty that the link and the code carry", async () => {
    const app = await open(SMALL);
    await app.radio("village");
    await app.page.fill("#novelty", "0.9");
    await app.idle();
    expect(await shownFields(app)).toEqual(["#novelty"]);
    expect(await app.page.isChecked("#periodic-input")).toBe(false);
    expect(await app.page.isVisible("#level")).toBe(true);
    const { map } = solve(learn(examples.village.sample, { novelty: 0.9 }), { width: 48, height: 36, seed: 1 });
    const [saved, link, code] = await app.export("PNG", "Copy link", "Copy code");
    expect(samePicture(unpng(saved), toImage(map))).toBe(true);
    expect(samePicture(await pictureFromCode(code, scratch()), toImage(map))).toBe(true);
    const linked = await open(link);
    expect(await linked.export("PNG")).toEqual([saved]);
    expect(await linked.page.inputValue("#novelty")).toBe("0.9");
  });

  test("shows a level's maps at its size, and gives code that draws a volume as the page does", async () => {
    const app = await open(SMALL);
    for (const name of ["hills", "hamlet"]) {
      await app.go(`#example=${name}`);
      const { width, height, depth } = examples[name].sample;
      const [saved] = await app.export("JSON");
      expect(JSON.parse(saved).map.cells.flat(2).length).toBe(width * height * depth);
    }
    const [saved, code] = await app.export("PNG", "Copy code");
    expect(samePicture(await pictureFromCode(code, scratch()), unpng(saved))).toBe(true);
  });

  test("learns a dropped text at its size, until a pattern size asks for the classic model", async () => {
    const rooms = ROOMS.map((row) => row.repeat(5));
    const files = { "rooms.txt": Array(6).fill(rooms).flat().join("\n") };
    const app = await open(SMALL);
    await app.drop(files);
    await eventually(() => shownFields(app)).toEqual(["#novelty", "#n", "#ground"]);
    await app.page.fill("#novelty", "0.2");
    await app.idle();
    const { map } = solve(learn(files["rooms.txt"], { novelty: 0.2 }), { width: 40, height: 30, seed: 1 });
    const [saved, link, code] = await app.export("PNG", "Copy link", "Copy code");
    expect(samePicture(unpng(saved), toImage(map))).toBe(true);
    expect(samePicture(await pictureFromCode(code, scratch(files)), toImage(map))).toBe(true);
    expect(await (await open(link)).export("PNG")).toEqual([saved]);

    await app.page.selectOption("#n", "2");
    await app.says("#source-size", "patterns");
    expect(await shownFields(app)).toEqual(["#n", "#ground"]);
    expect(await app.page.isChecked("#periodic-input")).toBe(false);
  });

  test("follows a drawing, which the link and the code carry", async () => {
    const app = await open(SMALL);
    await app.button("Draw");
    await app.enter("Height", 32);
    const before = await app.pixels("#map");
    await app.radio("#7dbf5eff");
    await app.drag("#sample", 16, [10, 14], [13, 14]);
    await app.radio("Fill");
    await app.radio("#6cc5d9ff");
    await app.drag("#sample", 16, [5, 5]);
    await eventually(() => app.pixels("#map")).not.toBe(before);
    const [saved, link, code] = await app.export("PNG", "Copy link", "Copy code");
    // The stroke and the fill are in the sample, and the colour that was filled over is gone.
    expect(["7dbf5eff", "6cc5d9ff", "f2964fff"].map((color) => code.includes(color))).toEqual([true, true, false]);
    expect(samePicture(await pictureFromCode(code, scratch()), unpng(saved))).toBe(true);
    expect(await (await open(link)).export("PNG")).toEqual([saved]);
  });

  test("keeps translucent colours exact, and gives code that spares an input named map.png", async () => {
    const sample = picture("rrrr", "rggr", "rggr", "rrrr");
    sample.data.set([201, 77, 13, 9]);
    const app = await open(SMALL);
    await app.pick({ "map.png": png(sample) });
    await app.opened("map.png");
    const { map } = solve(overlappingModel(sample), { width: 48, height: 48, seed: 1 });
    expect((await app.map()).names.flat()).toEqual(Array.from(map.cells, (tile) => map.tiles[tile].name));
    expect(await app.page.isVisible("#sample")).toBe(true);
    const [saved, code] = await app.export("PNG", "Copy code");
    expect(Buffer.from(unpng(saved).data).includes(Buffer.of(201, 77, 13, 9))).toBe(true);
    expect(samePicture(unpng(saved), toImage(map))).toBe(true);
    const made = await pictureFromCode(code, scratch({ "map.png": png(sample) }), "new-map.png");
    expect(samePicture(made, toImage(map))).toBe(true);
  });

  test("opens a dropped job with its pictures, and keeps its names as text", async () => {
    const tiles = {
      plain: { image: "art/plain.png", sockets: "a" },
      [MARKUP]: { image: "art/odd.png", sockets: "a" },
      "<b>lonely": { color: "#000" },
    };
    const constraints = [{ type: "border", tiles: "plain" }];
    const job = tileSet(tiles, { width: 8, height: 6, seed: "job", constraints });
    // One picture comes in its folder, and the other loose.
    const art = { "plain.png": png(picture("gg", "gb")), "art/odd.png": png(picture("rr", "kr")) };
    const app = await open(SMALL);
    await app.drop({ "<i>job.json": job, ...art, "private.txt": "not for the link" });
    await app.opened("<i>job.json");
    await app.radio("Pin");
    await app.radio(MARKUP);
    await app.drag("#map", 8, [3, 3]);
    const [saved, link, code] = await app.export("PNG", "Copy link", "Copy code");
    const at = scratch({ "<i>job.json": job, ...art, "art/plain.png": art["plain.png"] });
    expect(samePicture(await pictureFromCode(code, at), unpng(saved))).toBe(true);
    const { files } = JSON.parse(inflateRawSync(Buffer.from(/data=([^&]+)/.exec(link)[1], "base64url"))).source;
    expect(files.map(({ name }) => name)).not.toContain("private.txt");

    const linked = await open(link);
    expect(await linked.export("PNG")).toEqual([saved]);
    await linked.drag("#map", 8, [3, 3]);
    expect(await linked.text("#inspector")).toContain(MARKUP);
    await linked.tab("Rules");
    await linked.says("#diagnostics", "<b>lonely can never appear");
    expect(await linked.page.locator("img[src=x], b, #sidebar i").count()).toBe(0);
  });

  test("says in plain words what is wrong, and recovers", async () => {
    const app = await open("#example=pipes&data=cut-sh");
    const says = (words) => app.says("#problem-text", words);
    await says("This link is damaged");
    const faults = [
      [{ "notes.pdf": "%PDF" }, "notes.pdf cannot be read"],
      [{ "photo.gif": "GIF89a" }, "photo.gif cannot be read. Open a picture"],
      [{ "photo.png": "not a picture" }, "photo.png: this is not a PNG file"],
      [{ "set.json": tileSet({ a: { image: "a.png" } }) }, "the file that is missing: a.png"],
      [{ "none.json": tileSet({ a: {}, b: {} }) }, "No such map exists"],
    ];
    for (const [files, words] of faults) {
      await app.drop(files);
      await says(words);
    }
    expect(await app.page.isDisabled("#export")).toBe(true);
    await app.page.goto(app.page.url().split("#")[0] + "#example=pipes&width=9000&height=9000");
    await says("up to 512×512 cells");
    await app.page.goto(app.page.url().split("#")[0] + `${SMALL}&v=0.0.1`);
    await says("made with tilewave 0.0.1");
    await app.button("Dismiss");
    await eventually(() => app.page.isVisible("#problem")).toBe(false);
  });

  test("opens the input of tilewave play, and reads it again on a reload", async () => {
    const job = (name) => tileSet({ [name]: { image: "../art/a.png", sockets: "a" } }, { width: 2, height: 1 });
    const at = scratch({ "sets/job.json": job("before"), "art/a.png": png(picture("rg", "br")) });
    const app = await open(await play(at, "sets/job.json"));
    expect((await app.map()).names).toEqual([["before", "before"]]);
    writeFileSync(at("sets/job.json"), job("after"));
    await app.page.reload();
    expect((await app.map()).names).toEqual([["after", "after"]]);
  });
}
