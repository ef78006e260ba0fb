import { expect, test } from "vitest";
import { route } from "tilewave";
import { makeDungeon } from "../../examples/dungeon/level.js";
import { playerOn } from "../route/player.js";
import { describeInBrowser } from "../support/browser.js";
import { usePages } from "../support/pages.js";

const SEEDS = [...Array(10).keys()];
const solid = ["#", "o"];

test.each(SEEDS)("dungeon %i: the key lies before the door, and the boss behind it", (seed) => {
  const { map, places } = makeDungeon(seed);
  const player = playerOn(map, { from: places.hero, to: places.boss, solid });
  const door = player.cellOf(places.door);
  expect(player.stepsToGoal()).toBeLessThan(Infinity);
  expect(player.stepsToGoal(door)).toBe(Infinity);
  expect(player.distances(door).get(player.cellOf(places.key))).toBeGreaterThan(0);
});

describeInBrowser("the pages", () => {
  const open = usePages();

  /** Once it runs, the page has its scene as `scene`. */
  async function play(name) {
    const opened = await open(`/examples/${name}/?seed=1`);
    await opened.page.evaluate('import("./game.js").then(({ game }) => void (window.game = game))');
    await opened.page.waitForFunction("(window.scene = game.scene.getScenes(true)[0])?.children.length > 0");
    return opened;
  }

  test("the dungeon can be won, but not without the key", async () => {
    const { page, errors } = await play("dungeon");
    const { map, places } = makeDungeon(1);
    const wayOf = (from, to) => route(map, { from, to, solid }).way;
    async function walk(way) {
      for (const [step, { x, y }] of way.slice(1).entries()) {
        const last = way[step];
        await page.keyboard.press(`Arrow${x > last.x ? "Right" : x < last.x ? "Left" : y > last.y ? "Down" : "Up"}`);
      }
      return page.textContent("#message");
    }
    const toDoor = wayOf(places.hero, places.door);
    expect(await walk(toDoor)).toMatch(/locked/);
    expect(await walk(wayOf(toDoor.at(-2), places.key))).toMatch(/have the key/);
    expect(await walk(wayOf(places.key, places.boss))).toMatch(/beat the boss!/);
    expect(errors).toEqual([]);
  });
});
