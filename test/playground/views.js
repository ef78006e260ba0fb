import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";
import { picture as noise } from "../formats/tiled-fixtures.js";
import { picture, png } from "../support/files.js";
import { TILED_LEVEL, tileSet } from "./inputs.js";
import { eventually, SMALL } from "./page.js";

export function viewTests(open) {
  test("lists the patterns, their rules and the diagnostics, and races the solvers", async () => {
    const app = await open("#example=pipes&width=6&height=6&tab=rules");
    const { tiles, rules, topology } = examples.pipes.model();
    await app.says("#diagnostics", "can fill an endless plane");
    expect(await app.page.locator("#patterns input").count()).toBe(tiles.length);
    await app.page.getByRole("radio", { name: /^valve, weight/ }).check();
    const valve = tiles.findIndex(({ name }) => name === "valve");
    const counts = rules.map(({ classOf, starts }) => starts[classOf[valve] + 1] - starts[classOf[valve]]);
    expect(await app.page.locator("#neighbours h3").allTextContents()).toEqual(
      topology.sides.map((side, index) => `${side}: ${counts[index]} tiles`),
    );

    await app.radio("maze");
    await eventually(() => app.text("#patterns-title")).toBe(`${examples.maze.model().weights.length} patterns`);

    await app.radio("pipes");
    await app.idle();
    await app.tab("Race");
    await app.page.selectOption("#race-size", "16");
    await app.button("Start the race");
    await app.says("#verdict", /was [\d.]+× as fast/);
    for (const count of await app.page.locator(".lane .count").allTextContents()) expect(count).toMatch(/^[1-9]/);
    const result = await app.text("#race-view");
    await app.tab("Map");
    await app.tab("Race");
    expect(await app.text("#race-view")).toBe(result);
    await app.radio("maze");
    await app.says("#verdict", /^$/);
  });

  test("reports tiles that cannot meet, and leads from a finding to each of its tiles", async () => {
    const group = (name, length, sockets) =>
      Array.from({ length }, (_, i) => [`${name}${i}`, { color: "#7b5", sockets }]);
    const app = await open(`${SMALL}&tab=rules`);
    await app.drop({
      "typo.json": tileSet(Object.fromEntries([...group("grass", 260, "g"), ...group("rock", 12, "gg")])),
    });
    await app.says("#diagnostics", "cannot meet");
    expect(await app.page.locator("#diagnostics li:not(.good)").count()).toBe(1);
    await app.page.locator("#diagnostics").getByRole("button", { name: "rock11" }).click();
    await app.says("#neighbours h2", "rock11");
    await app.page.locator("#patterns").getByText("and 32 more").click();
    expect(await app.page.locator("#patterns input").count()).toBe(272);
  });

  test("speaks of controls and swatches, not of options and colour codes", async () => {
    const app = await open(`${SMALL}&tab=rules`);
    await app.pick({ "ring.png": png(picture("rrrrr", "rgggr", "rgbgr", "rgggr", "rrrrr")) });
    await app.opened("ring.png");
    await app.page.uncheck("#periodic-input");
    await app.page.waitForSelector("#diagnostics button .swatch");
    expect(await app.text("#diagnostics")).not.toMatch(/#[\da-f]{6}/);
    await app.tab("World");
    await app.says("#world-problem", /^No endless world was found for this sample. Try “Sample wraps”.$/);

    await app.pick({ "tiny.png": png(picture("rg", "gr")) });
    await app.opened("tiny.png");
    await app.page.uncheck("#periodic-input");
    await app.says("#problem-text", "use a smaller “Pattern size”, or tick “Sample wraps”");
    await app.enter("Cut into tiles of", 1);
    await app.enter("Margin", 1);
    await app.enter("Cut into tiles of", "");
    await app.says("#problem-text", "needs “Cut into tiles of”");
    await app.pick({ "titled.txt": "My, map\na,b,a\nb,a,b" });
    await app.says("#problem-text", /^titled.txt/);
    expect(await app.text("#problem-text")).not.toContain("option");
  });

  test("claims nothing while an input loads, or after it has failed", async () => {
    const app = await open(SMALL);
    const { page } = app;
    await app.says("#summary", /^Solved/);
    await page.evaluate(() => {
      const [title, summary, map] = ["source-title", "summary", "map"].map((id) => document.getElementById(id));
      new MutationObserver(() => (window.onOpening ??= [summary.textContent, map.className])).observe(title, {
        childList: true,
      });
    });
    await app.pick({ "broken.json": "{" });
    await app.opened("broken.json");
    expect(await page.evaluate(() => window.onOpening)).toEqual(["Opening broken.json…", "stale"]);
    expect(await app.text("#summary")).toBe("");
    await app.tab("Rules");
    expect(await app.text("#diagnostics")).toBe("There are no rules to check.");
    await app.tab("World");
    await app.worldDrawn();
    await eventually(() => page.isVisible("#gauges")).toBe(false);

    await app.tab("Map");
    // Its map is solved, and only then turns out too large to draw.
    await app.pick({
      ...TILED_LEVEL,
      "level.tmx": TILED_LEVEL["level.tmx"].replace('tilewidth="4" tileheight="4"', 'tilewidth="900" tileheight="900"'),
    });
    await app.opened("level.tmx");
    expect([await app.text("#summary"), await app.text("#problem-text")]).toEqual([
      "",
      expect.stringContaining("the limit here"),
    ]);
  });

  test("races large art as plain colours, and shows a verdict in place of an earlier error", async () => {
    const viewport = { width: 1366, height: 625 };
    const app = await open(`${SMALL}&tab=race`, { viewport });
    const { page } = app;
    await app.pick({ "noise.png": png(noise(16, 16)) });
    await app.opened("noise.png");
    await page.selectOption("#race-size", "128");
    await app.button("Start the race");
    await app.says("#verdict", "too much memory");

    await app.pick({ "large.json": tileSet({ a: { image: "a.png", sockets: "a" } }), "a.png": png(noise(64, 64)) });
    await app.opened("large.json");
    await app.button("Start the race");
    await app.says("#verdict", /^[\w ]+ was [\d.]+× as fast in this browser.$/);
    expect(await page.isVisible("#problem")).toBe(false);
    expect(await page.locator("#tilewave-lane canvas").evaluate(({ width }) => width)).toBe(128);
    const { y, height } = await page.locator("#verdict").boundingBox();
    expect(y + height).toBeLessThan(viewport.height);
  });
}
