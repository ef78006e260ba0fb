// Lessons, forbidden pieces, variations, fair routes and roads.
import { defaultSize, learn, lessonsOf, network, reachable, route, solve, toImage, verify } from "tilewave";
import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";
import { samePicture, scratch, unpng } from "../support/files.js";
import { DUNGEON, tileSet } from "./inputs.js";
import { changedCells, eventually, pictureFromCode, SMALL } from "./page.js";

/** Written by version 0.2.0. The first has a tile set, a sketch, a pin at 34,22, an erased area and a route. */
const OLD_YARD =
  "#data=ZZHLboMwEEX_ZdaoApNWhWUjNSEqQU3akBJlwcOU4WEQkBJA_HuHwKJVJC9s3zOe6zs9VPml9DnoPSQoAtAhxJRXIEHh1lEF-glatwwe4ioXcJZmVT_1INyMyv6oEnhtPYrA243s2tc0YK_M2RtP5r5Bz9YSx27QEhUG67QZ7w2xK7zVITGwwWCVVs7RvOmOuol8ddp_Ma3yVAMtNOItM5SR9ZkWu-wg-y29vaRadigcFslGnHch9fIz0kkjH7HHrj8-Ui80le3HJ74tN53HtqVz3HXENzd-pV2c5R3fWSvzjqez6tipcNfvaMUvWnhUNBjOgwRVwms_omxOUOZ-QnnM60y5FSj-xVbkFLYEV9DVhQQt6IwNhPEA64lzS-6OUyGCPU-EBPTVmjrQOeL4HdWgL4ZB6iGmIQpOTA9hmWdznSLf6hTyVufznfo4vSWPhvMUaeKzXeoeX7ICdKrKUOxrXpATeaC__QI&v=0.2.0";
const OLD_MAZE = "#example=maze&data=q1YqSk1MycxLV7KqVspTsjLWUSquzM1NLSmqVLIyqq0FAA&v=0.2.0";

const places = ({ width, height }) =>
  Array.from({ length: width * height }, (_, at) => ({ x: at % width, y: Math.floor(at / width) }));

export function abilityTests(open) {
  /** The last change is one step to undo, and the code, the link and a reload all make the map. */
  async function expectRemade(app, files) {
    const [png, link, code] = await app.export("PNG", "Copy link", "Copy code");
    expect(samePicture(await pictureFromCode(code, scratch(files)), unpng(png))).toBe(true);
    await app.button("Undo");
    expect((await app.export("Copy code"))[0]).not.toBe(code);
    await app.button("Redo");
    expect(await app.export("Copy code")).toEqual([code]);
    async function expectSame(page) {
      const [picture, text] = await page.export("PNG", "Copy code");
      // Options come back in another order.
      expect([picture, text.split(/[\s,]+/).sort()]).toEqual([png, code.split(/[\s,]+/).sort()]);
    }
    const other = await open(link);
    await expectSame(other);
    await other.page.close();
    if (!files) return;
    // Opened again, the files find the work that was kept.
    await app.radio("pipes");
    await app.reload("example=pipes");
    await app.drop(files);
    await app.opened(Object.keys(files)[0]);
    await expectSame(app);
  }

  async function openDungeon() {
    const app = await open(SMALL);
    await app.drop({ "dungeon.txt": DUNGEON });
    await app.page.waitForSelector("#versions");
    return app;
  }

  test("lists what was learned, and turns each lesson off and on", async () => {
    const app = await openDungeon();
    const rows = app.page.locator("#lessons li:visible");
    const lessons = lessonsOf(learn(DUNGEON));
    expect(await rows.count()).toBe(new Set(lessons.map(({ option }) => option)).size);
    expect(await rows.allTextContents()).toContain("Roomsa grid of rooms of 8×5");
    expect(await app.page.innerText("#measures")).toMatch(/^Alike: .* Copied: /);

    const flip = (name) => app.page.getByRole("switch", { name }).click().then(app.idle);
    const isMapOf = async (options) => {
      const model = learn(DUNGEON, options);
      const { map } = solve(model, { ...defaultSize(model), seed: 1 });
      return samePicture(unpng((await app.export("PNG"))[0]), toImage(map));
    };
    for (const name of ["Connected", "One-offs", "Details", "Rooms", "Edges"]) await flip(name);
    expect(await app.page.locator("#lessons li:visible .note").allTextContents()).toEqual(Array(5).fill("off"));
    expect(await isMapOf({ frame: false, rooms: false, window: 1, once: false, onePiece: false })).toBe(true);
    expect(await isMapOf({})).toBe(false);
    await flip("Edges");
    expect(await isMapOf({ rooms: false, window: 1, once: false, onePiece: false })).toBe(true);
    await expectRemade(app, { "dungeon.txt": DUNGEON });

    // Another kind of model has no lessons to turn off.
    await app.page.selectOption("#n", "2");
    await app.idle();
    expect([
      await app.page.isVisible("#learned"),
      await app.page.locator(".problem:not(.warning):visible").count(),
    ]).toEqual([false, 0]);
  });

  test.each([
    ["turned tiles", "kingdom", (tile) => tile.name === "road"],
    ["plain names", "terrain", (tile) => tile.name === "sea"],
  ])("never has a piece of %s that was dragged over, until it is allowed again", async (_, example, isWanted) => {
    const app = await open(`#example=${example}&width=20&height=14&seed=3`);
    const before = await app.tileMap();
    const { x, y } = places(before).find((at) => at.x < 19 && at.y < 13 && isWanted(before.get(at.x, at.y)));
    const at = (map, cell) => [0, 1].map((east) => map.cells[cell.x + east + 20 * cell.y]).join();
    const count = (map) => places(map).filter((cell) => cell.x < 19 && at(map, cell) === at(before, { x, y })).length;
    await app.radio("Never");
    await app.drag("#map", 20, [x, y], [x + 1, y]);
    const mended = await app.tileMap();
    expect(count(mended)).toBe(0);
    expect(changedCells(before, mended).length).toBeLessThan(before.cells.length / 2);
    // Turned another way, it is another piece.
    expect(places(mended).some((cell) => isWanted(mended.get(cell.x, cell.y)))).toBe(true);
    await expectRemade(app);

    await app.enter("Seed", 4);
    expect(count(await app.tileMap())).toBe(0);
    await app.button("Allow this 2×1 piece again");
    await app.enter("Seed", 3);
    expect((await app.tileMap()).cells).toEqual(before.cells);
  });

  test("varies the map by a slider, whose drag is one step to undo", async () => {
    const app = await open("#example=kingdom&width=40&height=30");
    const before = await app.tileMap();
    const changed = async () => changedCells(before, await app.tileMap()).length / before.cells.length;
    await app.page.fill("#vary", "0.2");
    const little = await changed();
    expect(little).toBeGreaterThan(0.08);
    expect(little).toBeLessThan(0.3);

    const { x, y, width, height } = await app.page.locator("#vary").boundingBox();
    await app.page.mouse.move(x + 0.25 * width, y + height / 2);
    await app.page.mouse.down();
    for (const share of [0.5, 0.8]) await app.page.mouse.move(x + share * width, y + height / 2).then(app.idle);
    await app.page.mouse.up();
    expect(await changed()).toBeGreaterThan(0.55);
    await expectRemade(app);
    await app.button("Undo");
    expect([await changed(), await app.page.inputValue("#vary")]).toEqual([little, "0.2"]);
    await app.page.fill("#vary", "0");
    expect(await changed()).toBe(0);
  });

  test("puts keys before their doors and loot in reach, and shows the stages", async () => {
    const app = await openDungeon();
    await app.tab("Map");
    await app.radio("Route");
    const first = await app.tileMap();
    const cellOf = (name) => Object.values(places(first).find(({ x, y }) => first.get(x, y).name === name));
    await app.drag("#map", first.width, cellOf("@"), cellOf(">"));
    await app.drag("#map", first.width, cellOf("#"));
    await app.radio("Loot");
    await app.tick("#route-tiles", "$");
    await app.radio("Locks");
    await app.tick("#route-tiles", "k");
    expect(await app.text("#tool-hint")).toBe("Now click its door.");
    await app.tick("#route-tiles", "D");
    await app.page.click("#no-traps");

    const locks = [{ key: "k", door: "D" }];
    const journey = { from: "@", to: ">", solid: "#", visits: "$", locks, traps: false };
    for (const seed of [undefined, 2]) {
      if (seed) await app.enter("Seed", seed);
      const map = await app.tileMap();
      expect(verify(learn(DUNGEON), map, { constraints: [reachable(journey)] })).toEqual([]);
      const { way, stages } = route(map, journey);
      expect(await app.text("#summary")).toContain(`a way of ${way.length - 1} steps`);
      // Plain floor has one colour in each stage, and another in the next.
      const isPlain = ({ x, y }) =>
        map.get(x, y).name === "." && way.every((at) => Math.hypot(at.x - x, at.y - y) > 1.5);
      const colors = await Promise.all(stages().map(({ cells }) => app.colorsAt(map.width, cells.filter(isPlain))));
      expect(colors.map((each) => new Set(each).size)).toEqual([1, 1]);
      expect(colors[0][0]).not.toBe(colors[1][0]);
    }
    expect((await app.export("Copy code"))[0]).toContain(
      'visits: ["$"], locks: [{ key: "k", door: "D" }], traps: false',
    );
    await app.button("Remove lock 1");
    await app.idle();
    expect(await app.page.locator("#locks > *").count()).toBe(0);
    await app.button("Undo");
    await expectRemade(app, { "dungeon.txt": DUNGEON });
  });

  test("joins places and towns by roads", async () => {
    const app = await open("#example=overworld");
    const model = examples.overworld.model();
    const towns = [
      { x: 7, y: 4 },
      { x: 17, y: 9 },
      { x: 18, y: 18 },
    ];
    const townsOf = (map) => places(map).filter(({ x, y }) => map.get(x, y).tags.includes("towns"));
    const faultsOf = (of, map, between) => verify(of, map, { constraints: [network("roads", { between })] });
    await app.radio("Roads");
    for (const { x, y } of towns) await app.drag("#map", 36, [x, y]);
    await expectRemade(app);
    for (const seed of [undefined, 2]) {
      if (seed) await app.enter("Seed", seed);
      const map = await app.tileMap();
      expect(townsOf(map)).toEqual(expect.arrayContaining(towns));
      expect(faultsOf(model, map, "towns")).toEqual([]);
    }

    await app.go("#example=kingdom&width=20&height=14");
    const [kingdom, ends] = [examples.kingdom.model(), [towns[0], towns[1]]];
    const plain = await app.tileMap();
    expect(faultsOf(kingdom, plain, ends)).not.toEqual([]);
    for (const { x, y } of ends) await app.drag("#map", 20, [x, y]);
    expect(faultsOf(kingdom, await app.tileMap(), ends)).toEqual([]);
    await app.page.selectOption("#road-stop", "cottage");
    expect(faultsOf(kingdom, await app.tileMap(), "cottage")).toEqual([]);
    await app.page.selectOption("#road-stop", "");
    await app.radio("Road tiles");
    await app.tick("#road-tiles", "gate");
    expect((await app.export("Copy code"))[0]).toContain('network(["road", "bend", "junction", "bridge"], {');
    await app.button("Remove the roads");
    expect((await app.tileMap()).cells).toEqual(plain.cells);
  });

  test("takes sizes and warnings from the library, and opens work of 0.2.0 at the size that it had", async () => {
    const app = await open(OLD_YARD);
    for (const isReloaded of [false, true]) {
      if (isReloaded) await app.enter("Seed", 2).then(() => app.reload(/kept=.*seed=2/));
      const map = await app.tileMap();
      expect([map.width, map.height, map.get(34, 22).name, map.get(3, 12).name]).toEqual([36, 24, "pond", "rock"]);
      expect(await app.text("#summary")).toContain("a way of");
    }
    await app.go(OLD_MAZE);
    await app.radio("Route");
    await app.drag("#map", 96, [2, 2], [40, 30]);
    expect((await app.export("Copy code"))[0]).toMatch(/symmetry: 2, tags: \{ solid[^]*solid: \["solid"\]/);

    const pond = { color: "#38c", sockets: { north: 0, south: 0, east: 1, west: 2 } };
    await app.drop({ "dry.json": tileSet({ grass: { color: "#7b5", sockets: 0 }, pond }) });
    await app.opened("dry.json");
    expect(await app.text("#summary")).toContain("24×24");
    await app.reload(/#(?!example=maze).*f=2/);
    expect(await app.text("#summary")).toContain("24×24");
    await app.page.getByText("Add a share").click();
    await app.button("pond");
    await eventually(() => app.text("#problem-text")).toMatch(/pond came to 0% of the map, and not 30%/);
  });
}
