import { unzipSync } from "fflate";
import { solve, Solver, toImage, verify } from "tilewave";
import { examples } from "tilewave/gallery";
import { loadMap } from "tilewave/node";
import { expect, test } from "vitest";
import { png, samePicture, scratch, unpng } from "../support/files.js";
import { job, slopeJob } from "./inputs.js";
import { eventually, pictureFromCode, SMALL } from "./page.js";

const SIZE = { width: 16, height: 12 };
const KINGDOM = "#example=kingdom&width=16&height=12&seed=7";
/** The colour of the crosses on a map. */
const FAULT = "ff2d3d";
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
    await app.says("#problem-text", /^That pin does not fit: .*mountain/);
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

  test("changes few cells for a pin, also where the edges meet or the map is mirrored", async () => {
    const app = await open("#example=kingdom&periodic=true");
    async function changedByPin(name, x, y) {
      const before = (await app.map()).forms.flat();
      await app.radio(name);
      await app.drag("#map", await app.page.inputValue("#width"), [x, y]);
      const { names, forms } = await app.map();
      const changed = forms.flat().filter((tile, at) => tile !== before[at]).length;
      expect(names[y][x]).toBe(name);
      expect(await app.text("#summary")).toContain(`${changed} cells changed`);
      return changed;
    }
    await app.radio("Pin");
    expect(await changedByPin("road", 35, 6)).toBeLessThanOrEqual(30);

    const constraints = [{ type: "mirror", axis: "x" }];
    await app.drop({ "mirror.json": slopeJob({ constraints }) });
    await app.opened("mirror.json");
    // In the deep, a peak takes a diamond of 25 cells on each side.
    expect(await changedByPin("peak", 5, 8)).toBeLessThanOrEqual(60);

    const model = { type: "overlapping", samples: ["maze.png"] };
    await app.drop({
      "maze.json": job(model, { width: 36, height: 24, constraints }),
      "maze.png": png(examples.maze.sample),
    });
    await app.opened("maze.json");
    const { names } = await app.map();
    const other = names.flat().find((name) => name !== names[6][4]);
    expect(await changedByPin(other, 4, 6)).toBeLessThanOrEqual(100);
    expect((await app.export("Copy code"))[0]).toContain(`pin("${other}", { x: 31, y: 6 })`);
  });

  test("uses a fallback tile only where nothing fits, and marks it and clashing pins", async () => {
    const app = await open(SMALL);
    await app.drop({ "slope.json": slopeJob({ fallback: "sea" }) });
    await app.opened("slope.json");
    await app.radio("Pin");
    await app.radio("peak");
    await app.drag("#map", 24, [10, 8]);
    expect((await app.map()).names[8].slice(10, 14)).toEqual(["peak", "grass", "sand", "sea"]);
    expect([await app.page.isVisible("#problem"), await app.count("#map", FAULT)]).toEqual([false, 0]);

    await app.radio("deep");
    await app.drag("#map", 24, [11, 8]);
    await app.says("#problem-text", "the pin of peak at 10,8 and the pin of deep at 11,8");
    await eventually(() => app.count("#map", FAULT)).toBeGreaterThan(0);

    const constraints = ["peak", "deep"].map((tiles, index) => ({ type: "pin", tiles, at: { x: 2 * index, y: 0 } }));
    await app.drop({ "torn.json": slopeJob({ fallback: "sea", constraints }) });
    await app.opened("torn.json");
    await app.says("#summary", /^Patched/);
    await app.radio("sand");
    await app.drag("#map", 24, [18, 10]);
    await app.radio("Erase");
    await app.drag("#map", 24, [12, 0], [15, 4]);
    await app.says("#summary", /^Patched/);
    expect(await app.page.getAttribute("#summary", "class")).toBe("bad");
    expect(await app.text("#problem-text")).toContain("The rules are broken");
    expect(await app.count("#map", FAULT)).toBeGreaterThan(0);
  });
}
