import { expect, test } from "vitest";
import { route } from "tilewave";
import { journey, makeDungeon } from "../../examples/dungeon/level.js";
import { playerOn } from "../route/player.js";
import { describeInBrowser } from "../support/browser.js";
import { usePages } from "../support/pages.js";

const SEEDS = [...Array(10).keys()];

test.each(SEEDS)("dungeon %i: the key lies before the door, and the boss behind it", (seed) => {
  expect(playerOn(makeDungeon(seed), journey).faults()).toEqual([]);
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

  test("the dungeon can be won, but not without the key, and its page stays put", async () => {
    const { page, errors } = await play("dungeon");
    await page.setViewportSize({ width: 300, height: 200 });
    const map = makeDungeon(1);
    const { way, stages } = route(map, journey);
    const [{ key, door }] = stages();
    const wayOf = (from, to) => route(map, { from, to, solid: journey.solid }).way;
    async function walk(way) {
      for (const [step, { x, y }] of way.slice(1).entries()) {
        const last = way[step];
        await page.keyboard.press(`Arrow${x > last.x ? "Right" : x < last.x ? "Left" : y > last.y ? "Down" : "Up"}`);
      }
      return page.textContent("#message");
    }
    const toDoor = wayOf(way[0], door);
    expect(await walk(toDoor)).toMatch(/locked/);
    expect(await walk(wayOf(toDoor.at(-2), key))).toMatch(/have the key/);
    expect(await walk(wayOf(key, way.at(-1)))).toMatch(/beat the boss!/);
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ArrowRight");
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
    const overflows = "document.documentElement.scrollHeight > innerHeight";
    expect(await page.evaluate(`[${overflows}, scrollX, scrollY]`)).toEqual([true, 0, 0]);
    expect(errors).toEqual([]);
  });
});
