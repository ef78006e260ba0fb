import { deflateRawSync } from "node:zlib";
import { pin, toImage, World } from "tilewave";
import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";
import { samePicture, scratch, unpng } from "../support/files.js";
import { job, slopeJob, tileSet } from "./inputs.js";
import { eventually, pictureFromCode, SMALL } from "./page.js";

const PIN_COLOR = "fbd15b";

/** What Export says it has saved. */
async function exportedArea(app) {
  const [width, height, x, y] = (await app.text("#export-title")).match(/-?\d+/g).map(Number);
  return { x, y, width, height };
}

const gauges = async (app) => [await app.text("#world-place"), await app.text("#world-zoom")];

/** Moves the pen's cursor, which starts in the middle, and pins a tile there. */
async function pinAt(app, name, ...arrows) {
  await app.radio(name);
  await app.page.focus("#pen");
  await app.keys(...arrows, "Enter");
}

async function openSlope(open) {
  const app = await open(`${SMALL}&tab=world`);
  await app.drop({ "slope.json": slopeJob() });
  await app.opened("slope.json");
  await app.worldDrawn();
  await app.radio("Pin");
  return app;
}

const editsIn = async (app) => (await app.export("Copy code"))[0].match(/pin\("\w+/g) ?? [];

export function worldTests(open) {
  test("keeps an edit that is still being solved over a change of tab, as one step to undo", async () => {
    const app = await openSlope(open);
    await pinAt(app, "sand");
    await app.worldDrawn();
    await app.radio("peak");
    // In one task, so that no worker can answer in between.
    await app.page.evaluate(() => {
      for (const key of ["ArrowLeft", "Enter"]) window.pen.dispatchEvent(new KeyboardEvent("keydown", { key }));
      document.getElementById("rules-tab").click();
    });
    await app.tab("World");
    await app.worldDrawn();
    expect(await editsIn(app)).toEqual(['pin("sand', 'pin("peak']);
    await app.keys("Control+z");
    expect(await editsIn(app)).toEqual(['pin("sand']);
  });

  test("marks no pin that has given way to a later one", async () => {
    const app = await openSlope(open);
    async function marksAfter(...pins) {
      for (const each of pins) await pinAt(app, ...each);
      await app.page.focus("#zoom-in");
      await app.idle();
      await app.worldDrawn();
      return app.count("#world", PIN_COLOR);
    }
    const one = await marksAfter(["deep"]);
    expect(one).toBeGreaterThan(0);
    expect(await marksAfter(["sea", "ArrowRight"])).toBeGreaterThan(1.5 * one);
    expect(await marksAfter(["peak", "ArrowDown"])).toBe(one);
  });

  test("refuses a pin in one plain sentence, and shows no refusal of the Map's", async () => {
    const tiles = {
      rock: { color: "#888", sockets: "a" },
      post: { color: "#f00", sockets: { north: "a", south: "a", east: "b", west: "c" } },
    };
    const app = await open(SMALL);
    await app.drop({ "posts.json": tileSet(tiles, { width: 8, height: 8 }) });
    await app.opened("posts.json");
    await app.tab("World");
    await app.worldDrawn();
    const plain = await app.pixels("#world");
    await app.tab("Map");
    await app.radio("Pin");
    await app.radio("post");
    await app.drag("#map", 8, [3, 3]);
    await app.says("#problem-text", "That pin does not fit");
    await app.tab("World");
    await app.worldDrawn();
    expect([await app.page.isVisible("#problem"), (await app.pixels("#world")) === plain]).toEqual([false, true]);

    await app.radio("Pin");
    await pinAt(app, "post", ...Array(8).fill("Shift+ArrowDown"));
    await app.says("#problem-text", /^That pin does not fit: this world has no way to put post on these 9 cells.$/);
    expect(await app.page.isDisabled("#clear-world-edits")).toBe(true);
    await app.button("Undo");
    await app.opened("pipes");
  });

  test("is one stop for Tab with either tool, on which keys and two fingers zoom", async () => {
    const app = await open(`${SMALL}&tab=world&at=0_0_1`, { hasTouch: true });
    const focused = () =>
      app.page.evaluate(() => document.activeElement.closest("#world-stage") && document.activeElement.id);
    await app.worldDrawn();
    for (const [tool, stop, zoom] of [
      ["Travel", "world", "150%"],
      ["Pin", "pen", "225%"],
    ]) {
      await app.radio(tool);
      await app.page.focus("#zoom-in");
      await app.keys("Tab", "+");
      expect(await focused()).toBe(stop);
      await app.says("#world-zoom", zoom);
      await app.keys("Tab");
      expect(await focused()).toBe(null);
    }
    await app.pinch("#pen");
    await app.says("#world-zoom", "450%");
  });

  test("is at the same place when a change of example is undone", async () => {
    const app = await open(`${SMALL}&tab=world&at=100_-40_3`);
    await app.worldDrawn();
    await app.radio("maze");
    await eventually(() => app.text("#world-place")).toBe("0, 0");
    await app.button("Undo");
    await eventually(() => gauges(app)).toEqual(["100, -40", "300%"]);
  });

  test("gives a sample with ground a strip as high as its map", async () => {
    const app = await open("#example=reef&height=30&seed=3&tab=world");
    await app.worldDrawn();
    const [saved, code] = await app.export("PNG", "Copy code");
    const area = await exportedArea(app);
    expect([area.y, area.height]).toEqual([0, 30]);
    const world = new World(examples.reef.model(), { seed: 3, height: 30 });
    expect(samePicture(unpng(saved), toImage(world.region(area)))).toBe(true);
    expect(samePicture(await pictureFromCode(code, scratch()), unpng(saved))).toBe(true);
  });

  test("gives a side view's player a way without end, and has nothing that is never to be", async () => {
    const app = await open("#example=hills&width=40&seed=3");
    await app.radio("Route");
    await app.drag("#map", 40, [1, 2], [38, 9]);
    await app.says("#summary", "a way of");
    await app.tab("World");
    await app.worldDrawn();
    const [saved, code] = await app.export("PNG", "Copy code");
    expect(code).toMatch(/new World\(.*reachable\(\{ solid: .*platformer/s);
    expect(samePicture(await pictureFromCode(code, scratch()), unpng(saved))).toBe(true);

    const nevers = [[[{ name: "valve", rotation: 0, flipped: false }]]];
    async function valvesIn(recipe) {
      await app.go(`${SMALL}&data=${deflateRawSync(JSON.stringify(recipe)).toString("base64url")}&tab=world`);
      await app.worldDrawn();
      const { tiles, cells } = JSON.parse((await app.export("JSON"))[0]).map;
      return cells.flat().filter((tile) => tiles[tile].name === "valve" && !tiles[tile].rotation).length;
    }
    expect(await valvesIn({})).toBeGreaterThan(0);
    expect(await valvesIn({ nevers })).toBe(0);
  });

  test("pans and zooms through the library's own world", async () => {
    const app = await open("#example=pipes&width=6&height=6&seed=3&tab=world");
    const { page } = app;
    const world = new World(examples.pipes.model(), { seed: 3 });
    await app.worldDrawn();
    expect([await app.text("#world-place"), await app.text("#world-zoom")]).toEqual(["0, 0", "200%"]);

    // At this zoom a cell is 24 pixels wide, so the drag leaves the corner of cell -10,5 in the middle.
    await app.pull(240, -120);
    await eventually(() => app.text("#world-place")).toBe("-10, 5");
    await app.worldDrawn();
    const seen = await page.locator("#world").evaluate((canvas) => {
      const [left, top] = [canvas.width / 2, canvas.height / 2].map(Math.round);
      return [...canvas.getContext("2d").getImageData(left, top, 12 * 24, 24).data];
    });
    expect(seen).toEqual([...toImage(world.region({ x: -10, y: 5, width: 12, height: 1 }), { scale: 2 }).data]);

    await page.keyboard.down("ArrowRight");
    await eventually(async () => parseInt(await app.text("#world-place"))).toBeGreaterThan(0);
    await app.says("#world-rate", /^\d+ fps$/);
    await page.keyboard.up("ArrowRight");
    await app.keys("+");
    await eventually(() => app.text("#world-zoom")).toBe("300%");
    await page.mouse.wheel(0, 100);
    await eventually(async () => parseInt(await app.text("#world-zoom"))).toBeLessThan(300);
  });

  test("shows a side view as a strip, and exports only its rows", async () => {
    const app = await open("#example=hills&seed=3&tab=world");
    await app.worldDrawn();
    await app.pull(0, 2000);
    await app.worldDrawn();
    const { height } = examples.hills.sample;
    expect(Number((await app.text("#world-place")).split(", ")[1])).toBeGreaterThan(0);
    await app.button("Export");
    const area = await exportedArea(app);
    expect([area.y, area.height <= height]).toEqual([0, true]);
  });

  test("keeps its place and its edits over tabs and in the link, and exports what is in view", async () => {
    const app = await open(`${SMALL}&seed=3&tab=world&at=100_-40_3`);
    await app.worldDrawn();
    await app.pull(90, -54);
    await app.keys("+");
    const travelled = ["97, -39", "450%"];
    await eventually(() => gauges(app)).toEqual(travelled);
    await app.tab("Rules");
    await app.tab("World");
    await app.worldDrawn();
    expect(await gauges(app)).toEqual(travelled);

    const unedited = await app.pixels("#world");
    await app.radio("Pin");
    await app.radio("valve");
    await app.page.focus("#pen");
    await app.keys("Enter");
    await app.page.waitForSelector("#clear-world-edits:enabled");
    await app.radio("Travel");
    const [saved, link, code] = await app.export("PNG", "Copy link", "Copy code");
    const area = await exportedArea(app);
    const world = new World(examples.pipes.model(), { seed: 3 });
    expect(samePicture(unpng(saved), toImage(world.region(area)))).toBe(false);
    world.edit([pin("valve", { x: area.x + (area.width >> 1), y: area.y + (area.height >> 1) })]);
    expect(samePicture(unpng(saved), toImage(world.region(area)))).toBe(true);
    expect(samePicture(await pictureFromCode(code, scratch()), unpng(saved))).toBe(true);
    await app.worldDrawn();
    const edited = await app.pixels("#world");
    expect(edited).not.toBe(unedited);

    await app.button("Undo");
    await eventually(() => app.pixels("#world")).toBe(unedited);
    const linked = await open(link);
    await linked.worldDrawn();
    expect(await gauges(linked)).toEqual(travelled);
    expect(await linked.export("PNG")).toEqual([saved]);
  });

  test("draws hexagons without seams, and gives code that draws them as the page does", async () => {
    const tiles = { a: { color: "#fa0", sockets: "x" }, b: { color: "#fc8", sockets: "x" } };
    const files = { "hex.json": job({ topology: "hex", tiles }, { width: 8, height: 8 }) };
    const app = await open(SMALL);
    await app.drop(files);
    await app.opened("hex.json");
    const [saved, code] = await app.export("PNG", "Copy code");
    expect(samePicture(await pictureFromCode(code, scratch(files)), unpng(saved))).toBe(true);

    // Four blocks meet at 0,0.
    await app.tab("World");
    await app.worldDrawn();
    const area = await app.page.locator("#world").evaluate(({ width, height }) => width * height);
    expect((await app.count("#world", "ffaa00")) + (await app.count("#world", "ffcc88"))).toBe(area);
  });
}
