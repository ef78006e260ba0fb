// What the Map shows is what the map has, and a stroke changes no more than it must.
import { platformer, reachable, route, verify } from "tilewave";
import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";
import { layer, tmx } from "../formats/tiled-fixtures.js";
import { picture, png, samePicture, unpng } from "../support/files.js";
import { changedCells, eventually, SMALL } from "./page.js";

const WAY = "fbd15b";

/** Lawn with single ponds, as diamonds of 8×4 pixels. */
function diamonds(options) {
  const rows = Array.from({ length: 12 }, (_, y) =>
    Array.from({ length: 14 }, (_, x) => 1 + +(x % 5 === 2 && y % 5 === 2)),
  );
  const art = ["...gg...", ".gggggg.", ".gggggg.", "...gg..."].map((row) => row + row.replaceAll("g", "b"));
  const tileSet = `<tileset firstgid="1" name="t" tilewidth="8" tileheight="4" tilecount="2" columns="2">
    <image source="t.png" width="16" height="4"/></tileset>`;
  return {
    "level.tmx": tmx(14, 12, tileSet + layer(rows), { tilewidth: 8, tileheight: 4, ...options }),
    "t.png": png(picture(...art)),
  };
}

export function truthTests(open) {
  test("changes a hand-edited map only near a dab of Sketch, which Escape calls off", async () => {
    const app = await open("#example=village");
    await app.radio("Erase");
    await app.drag("#map", 48, [34, 20], [45, 32]);
    const before = await app.tileMap();
    await app.radio("Sketch");
    expect(await app.page.getByRole("radio", { name: "Rub out" }).isChecked()).toBe(false);
    await app.radio("water");
    await app.drag("#map", 48, [20, 12]);
    const dabbed = await app.tileMap();
    const furthest = (a, b) => Math.max(...changedCells(a, b).map(({ x, y }) => Math.hypot(x - 20, y - 12)));
    expect([before.get(20, 12).name === "water", dabbed.get(20, 12).name]).toEqual([false, "water"]);
    expect(furthest(before, dabbed)).toBeLessThan(8);

    const under = () => app.colorsAt(48, [{ x: 8, y: 8 }]);
    const dry = await under();
    await app.press("#map", 48, [8, 8], [10, 9]);
    await eventually(under).not.toEqual(dry);
    await app.idle();
    await app.keys("Escape");
    await app.page.mouse.move(600, 400);
    await app.page.mouse.up();
    expect((await app.tileMap()).cells).toEqual(dabbed.cells);
    expect(await app.page.isDisabled("#redo")).toBe(true);

    await app.radio("Rub out");
    await app.drag("#map", 48, [40, 5]);
    expect((await app.tileMap()).cells).toEqual(dabbed.cells);
    await app.drag("#map", 48, [20, 12]);
    expect(furthest(dabbed, await app.tileMap())).toBeLessThan(8);
    for (let steps = 0; steps < 2; steps++) await app.button("Undo");
    expect((await app.tileMap()).cells).toEqual(before.cells);
  });

  test("takes back a stroke on the sample that Escape calls off", async () => {
    const app = await open("#example=maze&width=12&height=12");
    await app.press("#sample", 24, [2, 2], [6, 2]);
    await app.opened("drawing");
    await app.keys("Escape");
    await app.page.mouse.up();
    await app.opened("maze");
    expect(await app.page.isDisabled("#redo")).toBe(true);
  });

  test("measures a share on the map as it is, and winds back to the same map", async () => {
    const app = await open("#example=terrain&width=16&height=12");
    await app.page.getByText("Add a share").click();
    await app.button("water");
    async function expectFilm(columns) {
      await app.idle();
      const map = await app.tileMap();
      const cells = Array.from(map.cells, (_, at) => ({ x: at % columns, y: Math.floor(at / columns) }));
      const last = await app.colorsAt(columns, cells);
      const length = Number(await app.page.getAttribute("#timeline", "max"));
      for (const [position, least, most] of [
        [length - 1, 0, 0.05],
        [length >> 1, 0.1, 0.9],
      ]) {
        await app.page.fill("#timeline", String(position));
        await app.says("#progress", `${position} / `);
        const unlike = (await app.colorsAt(columns, cells)).filter((color, at) => color !== last[at]).length;
        expect(unlike / cells.length).toBeGreaterThanOrEqual(least);
        expect(unlike / cells.length).toBeLessThan(most);
      }
      await app.button("Finish");
    }
    await expectFilm(16);

    const outcomes = [await app.text("#shares small")];
    await app.radio("Pin");
    await app.radio("ocean");
    await app.drag("#map", 16, [1, 2], [14, 2], [14, 9], [1, 9]);
    for (const isErased of [false, true]) {
      if (isErased) await app.radio("Erase").then(() => app.drag("#map", 16, [0, 0], [8, 11]));
      const { cells, tiles } = await app.tileMap();
      const wet = cells.filter((tile) => tiles[tile].tags.includes("water")).length / cells.length;
      outcomes.push(await app.text("#shares small"));
      expect(outcomes.at(-1)).toBe(`30%, got ${Math.round(100 * wet)}%`);
    }
    expect(new Set(outcomes).size).toBe(3);

    // A learned level is improved too.
    await app.go("#example=village&width=24&height=18");
    await app.radio("Inspect");
    await expectFilm(24);
  });

  test("draws a jump up and then across, and never through what is solid", async () => {
    const app = await open("#example=hills&width=32", { viewport: { width: 1300, height: 900 } });
    await app.radio("Route");
    await app.drag("#map", 32, [1, 2], [30, 5]);
    await app.radio("Ladders");
    await app.tick("#route-tiles", "ladder");
    await app.radio("Deadly");
    await app.tick("#route-tiles", "spikes");
    await app.page.click("#no-traps");
    await app.radio("Inspect");
    const map = await app.tileMap();
    const moves = platformer({ height: 3, length: 4, ladders: "ladder" });
    const journey = { from: { x: 1, y: 2 }, to: { x: 30, y: 5 }, deadly: "spikes", moves, traps: false };
    expect(verify(examples.hills.model(), map, { constraints: [reachable(journey)] })).toEqual([]);
    const { way } = route(map, journey);
    expect(await app.text("#summary")).toContain(`a way of ${way.length - 1} steps`);
    const jumps = way
      .slice(1)
      .map((to, at) => [way[at], to])
      .filter(([from, to]) => to.y < from.y && to.x !== from.x);
    expect(jumps.length).toBeGreaterThan(0);
    const tops = jumps.map(([from, to]) => ({ x: from.x, y: to.y })).filter(({ x, y }) => x !== 1 || y !== 2);
    expect(new Set(await app.colorsAt(32, tops))).toEqual(new Set([WAY]));
  });

  test.each([
    ["isometric", { orientation: "isometric" }, ({ x, y }) => [4 * (x - y + 12), 2 * (x + y + 1)]],
    [
      "staggered",
      { orientation: "staggered", staggeraxis: "y", staggerindex: "odd" },
      ({ x, y }) => [8 * x + 4 + 4 * (y & 1), 2 * y + 2],
    ],
    [
      "staggered in columns",
      { orientation: "staggered", staggeraxis: "x", staggerindex: "odd" },
      ({ x, y }) => [4 * y + 4, 4 * x + 2 + 2 * (y & 1)],
    ],
  ])("shows a map that is %s as Tiled does, and pins the cell that is clicked", async (_, options, middleOf) => {
    const app = await open(SMALL);
    await app.drop(diamonds(options));
    await app.page.waitForSelector("#versions");
    await app.tab("Map");
    const saved = async () => unpng((await app.export("PNG"))[0]);
    const before = await saved();
    const shapeOf = async () => app.page.locator("#map").evaluate(({ width, height }) => width / height);
    expect(await shapeOf()).toBeCloseTo(before.width / before.height, 1);

    await app.radio("Pin");
    const pond = app.page.locator("#pin-options input").last();
    await pond.check();
    const [name, map] = [await pond.getAttribute("aria-label"), await app.tileMap()];
    const cell = [4, 5, 6].map((x) => ({ x, y: 7 })).find(({ x, y }) => map.get(x, y).name !== name);
    const [left, top] = middleOf(cell);
    const scale = (await app.page.locator("#map").boundingBox()).width / before.width;
    await app.page.click("#map", { position: { x: left * scale, y: top * scale } });
    await app.says("#summary", "changed");
    expect((await app.export("Copy code"))[0]).toContain(`{ x: ${cell.x}, y: ${cell.y} }`);
    const after = await saved();
    const start = 4 * (left + after.width * top);
    const pixel = { width: 1, height: 1, data: after.data.subarray(start, start + 4) };
    expect(samePicture(pixel, picture("b"))).toBe(true);

    await app.button("Undo");
    await app.idle();
    const finished = await app.pixels("#map");
    await app.page.fill("#timeline", "5");
    await eventually(() => app.pixels("#map")).not.toBe(finished);
    expect(await shapeOf()).toBeCloseTo(before.width / before.height, 1);
  });
}
