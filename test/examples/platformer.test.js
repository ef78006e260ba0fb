import { expect, test } from "vitest";
import { startNear, step } from "../../examples/platformer/hero.js";
import { makeWorld } from "../../examples/platformer/level.js";
import { describeInBrowser } from "../support/browser.js";
import { usePages } from "../support/pages.js";

const IDLE = { left: false, right: false, up: false, down: false, space: false };
const CHOICES = ["right", "right space", "up", "right up", "space", "", "left", "left space", "down"].map((names) => ({
  ...IDLE,
  ...Object.fromEntries(names.split(" ").flatMap((name) => (name ? [[name, true]] : []))),
}));
/** A player does not change keys more often than ten times a second. */
const HELD = 6;

/** The keys that take the hero to a column, found by trying them with the game's own physics. */
function keysTo(world, column) {
  const byColumn = [[{ hero: startNear(world, 0) }]];
  const seen = new Set();
  while (byColumn.length > 0) {
    const now = byColumn.at(-1)?.shift();
    if (!now) byColumn.pop();
    else if (now.hero.x > column) {
      const played = [];
      for (let state = now; state.keys; state = state.before) played.unshift(state.keys);
      return played;
    }
    for (const keys of now ? CHOICES : []) {
      let { hero } = now;
      for (let moment = 0; moment < HELD; moment++) hero = step(world, hero, keys);
      const name = [3 * hero.x, 3 * hero.y, 10 * hero.fall].map(Math.round).join();
      if (hero.x < 0 || seen.has(name)) continue;
      seen.add(name);
      (byColumn[Math.floor(hero.x)] ??= []).push({ hero, keys, before: now });
    }
  }
  return undefined;
}

/** The first run of 500 columns on which the hero meets a coin. */
function runWithCoins(seed = 1) {
  const world = makeWorld(seed);
  const played = keysTo(world, 500);
  const coins = new Set();
  let hero = startNear(world, 0);
  for (const keys of played.flatMap((each) => Array(HELD).fill(each))) {
    hero = step(world, hero, keys);
    const [x, y] = [Math.floor(hero.x), Math.max(0, Math.floor(hero.y - 0.4))];
    if (world.get(x, y).name === "coin") coins.add(`${x} ${y}`);
  }
  return coins.size > 0 ? { seed, world, played, coins: coins.size } : runWithCoins(seed + 1);
}

/** A world with one screen of a drawing, and ground beyond it. */
const drawn = (rows) => ({
  get: (x, y) => ({ name: { ".": "sky", "^": "spikes" }[rows[y]?.[x]] ?? "ground" }),
});

function* run(world, keys, moments) {
  for (let hero = startNear(world, 0); moments-- > 0;) yield (hero = step(world, hero, { ...IDLE, ...keys }));
}

test.each([2, 3, 4])("seed %i: the hero's real jumps cross 500 columns, which have no flag", (seed) => {
  const world = makeWorld(seed);
  expect(keysTo(world, 500)).toBeDefined();
  const { cells, tiles } = world.region({ x: 0, y: 0, width: 500, height: world.height });
  expect(cells.filter((tile) => tiles[tile].name.startsWith("flag"))).toHaveLength(0);
});

test("the hero gets onto a wall of two cells, but cannot climb one of three", () => {
  const furthest = (rows) =>
    Math.max(...[...run(drawn(rows), { right: true, up: true, space: true }, 600)].map(({ x }) => x));
  expect(furthest(["......", "......", "......", "...#..", "...#.."])).toBeGreaterThan(4);
  expect(furthest(["......", "......", "...#..", "...#..", "...#.."])).toBeLessThan(3);
});

test("spikes send the hero back", () => {
  const xs = [...run(drawn(["......", "...^.."]), { right: true }, 100)].map(({ x }) => x);
  expect(Math.max(...xs)).toBeLessThan(3);
  expect(xs.filter((x) => x === 0.5).length).toBeGreaterThan(1);
});

describeInBrowser("the page", () => {
  const open = usePages();

  test("is played for 500 columns, and the coins on the way are taken", async () => {
    const { seed, world, played, coins } = runWithCoins();
    const { page, errors } = await open(`/examples/platformer/?seed=${seed}`);
    await page.waitForFunction('document.getElementById("score").textContent');
    await page.evaluate('import("./game.js").then((module) => void (window.module = module))');
    // The clock is turned by hand, since the run would take a minute.
    const { hero, shown } = await page.evaluate(
      ([played, held]) => {
        const { module } = globalThis;
        const { game } = module;
        game.loop.stop();
        const codes = { left: 37, up: 38, right: 39, down: 40, space: 32 };
        let time = game.loop.now;
        for (const keys of played) {
          for (const [name, keyCode] of Object.entries(codes))
            globalThis.dispatchEvent(new globalThis.KeyboardEvent(keys[name] ? "keydown" : "keyup", { keyCode }));
          for (let moment = 0; moment < held; moment++) game.headlessStep((time += 1000 / 60), 1000 / 60);
        }
        game.step(time, 0);
        const layer = game.scene.getScenes(true)[0].children.first;
        return { hero: module.hero, shown: layer.layer.data.map((row) => row.map(({ index }) => index)) };
      },
      [played, HELD],
    );
    expect(hero.x).toBeGreaterThan(500);
    const column = Math.floor(hero.x);
    expect(await page.textContent("#score")).toBe(`Column ${column}, coins ${coins}`);
    expect(shown.at(-1).map((tile) => world.model.tiles[tile].name)).toEqual(
      shown[0].map((_, x) => world.get(column - 19 + x, world.height - 1).name),
    );
    expect(errors).toEqual([]);
  });
});
