import { unzipSync } from "fflate";
import { solve, Solver, toImage, verify } from "tilewave";
import { examples } from "tilewave/gallery";
import { loadMap } from "tilewave/node";
import { expect, test } from "vitest";
import { samePicture, scratch, unpng } from "../support/files.js";
import { eventually, pictureFromCode } from "./page.js";

const SIZE = { width: 16, height: 12 };
const KINGDOM = "#example=kingdom&width=16&height=12&seed=7";
const kingdom = examples.kingdom.model();

export function mapTests(open) {
  test("exports the library's own map as PNG, JSON and Tiled", async () => {
    const app = await open(KINGDOM);
    const { map } = solve(kingdom, { ...SIZE, seed: 7 });
    const [png, json, zip] = await app.export("PNG", "JSON", "Tiled");
    const at = scratch({ "map.json": json, ...unzipSync(zip) });
    const pictures = [unpng(png), toImage(await loadMap(at("map.json"))), toImage(await loadMap(at("map.tmx")))];
    expect(pictures.map((picture) => samePicture(picture, toImage(map)))).toEqual([true, true, true]);
  });

  test("plays, pauses and steps, and shows what each cell has left", async () => {
    const app = await open(KINGDOM, { reducedMotion: "no-preference" });
    const { decisions } = solve(kingdom, { ...SIZE, seed: 7 }).stats;
    const reaches = (position) => eventually(() => app.text("#progress")).toBe(`${position} / ${decisions}`);
    await app.page.selectOption("#speed", "Fast");
    await reaches(decisions);
    const finished = await app.pixels("#map");

    await app.page.selectOption("#speed", "Slow");
    await app.button("Play");
    await app.button("Pause");
    expect(Number(await app.page.inputValue("#timeline"))).toBeLessThan(decisions);
    await app.page.fill("#timeline", "3");
    await app.button("Step");
    await reaches(4);

    const solver = new Solver(kingdom, { ...SIZE, seed: 7 });
    solver.step(4);
    const index = solver.cells().findIndex(({ tiles }) => tiles.length > 1 && tiles.length < kingdom.tiles.length);
    const [x, y] = [index % SIZE.width, Math.floor(index / SIZE.width)];
    const { tiles, entropy } = solver.cell(x, y);
    await app.drag("#map", SIZE.width, [x, y]);
    const expected = `Cell ${x}, ${y} ${tiles.length} tiles left, entropy ${(entropy / Math.LN2).toFixed(2)} bits`;
    expect(await app.text("#inspector")).toContain(expected);

    const looks = new Set([finished]);
    for (const view of ["Entropy", "Tiles left", "Tiles"]) {
      await app.radio(view);
      looks.add(await app.pixels("#map"));
    }
    expect(looks.size).toBe(4);
    await app.button("Finish");
    await reaches(decisions);
    expect(await app.pixels("#map")).toBe(finished);
  });

  test("pins and erases, and the link and the code make the same map", async () => {
    const app = await open(KINGDOM);
    await app.radio("Pin");
    await app.radio("field");
    await app.drag("#map", SIZE.width, [2, 2], [5, 2]);
    await app.button("New map");
    await app.radio("pond");
    await app.drag("#map", SIZE.width, [2, 9]);
    const pinned = await app.map();
    expect([...pinned.names[2].slice(2, 6), pinned.names[9][2]]).toEqual([...Array(4).fill("field"), "pond"]);

    await app.radio("Erase");
    await app.drag("#map", SIZE.width, [8, 0], [15, 11]);
    const erased = await app.map();
    const west = ({ forms }) => forms.map((row) => row.slice(0, 8));
    expect(west(erased)).toEqual(west(pinned));
    expect(erased.forms).not.toEqual(pinned.forms);
    const map = { ...SIZE, depth: 1, topology: "square", tiles: kingdom.tiles };
    expect(verify(kingdom, { ...map, cells: Uint8Array.from(erased.forms.flat()) })).toEqual([]);

    const [png, link, code] = await app.export("PNG", "Copy link", "Copy code");
    expect(samePicture(await pictureFromCode(code, scratch()), unpng(png))).toBe(true);
    await app.button("Undo");
    expect(await app.map()).toEqual(pinned);
    expect(await (await open(link)).map()).toEqual(erased);
  });

  test("works by keyboard, and refuses a pin that cannot hold", async () => {
    const app = await open("#example=terrain&width=8&height=8");
    await app.page.focus("#new-map");
    await app.keys("Tab", "ArrowRight", "Tab", "Tab", "Enter");
    await app.idle();
    await app.radio("mountain");
    await app.page.focus("#map");
    await app.keys("ArrowLeft", "Enter");
    await eventually(() => app.text("#problem-text")).toMatch(/^That pin does not fit: .*mountain/);
    const { names } = await app.map();
    expect(names[4][4]).toBe("ocean");

    await app.radio("Erase");
    await app.page.focus("#map");
    await app.keys("Shift+ArrowRight", "Shift+ArrowDown", "Enter");
    await app.radio("Pin");
    await app.page.focus("#map");
    await app.keys("ArrowLeft", "Enter");
    await app.idle();
    expect((await app.map()).names[4][3]).toBe("mountain");

    await app.page.focus("#map-tab");
    await app.keys("ArrowLeft");
    expect(await app.page.isVisible("#race-view")).toBe(true);
  });

  test("fits a phone, and keeps the map in view while drawing", async () => {
    const viewport = { width: 360, height: 700 };
    const app = await open("#example=maze&width=24&height=16", { viewport, isMobile: true, hasTouch: true });
    await app.page.tap("#map");
    await eventually(() => app.text("#inspector")).toMatch(/^Cell 1\d, \d /);
    await app.page.tap("#sample");
    await eventually(() => app.text("#source-title")).toBe("drawing");
    await app.page.locator("#seed").scrollIntoViewIfNeeded();
    expect((await app.page.locator("#map").boundingBox()).y).toBeGreaterThanOrEqual(0);
    for (const name of ["Race", "Rules", "Map", "World"]) {
      await app.tab(name);
      expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
    }
    await eventually(() => app.text("#world-zoom")).toBe("600%");
    await app.pinch("#world");
    await eventually(() => app.text("#world-zoom")).toBe("1200%");
    const background = () => app.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await app.button("Switch between light and dark");
    expect(await background()).not.toBe(light);
  });
}
