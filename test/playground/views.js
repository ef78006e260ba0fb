import { toImage, World } from "tilewave";
import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";
import { eventually } from "./page.js";

export function viewTests(open) {
  test("pans and zooms through the library's own world", async () => {
    const app = await open("#example=pipes&width=6&height=6&seed=3&tab=world");
    const { page } = app;
    const world = new World(examples.pipes.model(), { seed: 3 });
    const drawn = () => page.waitForSelector("#world[aria-busy=false]");
    await drawn();
    expect([await app.text("#world-place"), await app.text("#world-zoom")]).toEqual(["0, 0", "200%"]);

    // At this zoom a cell is 24 pixels wide, so the drag leaves the corner of cell -10,5 in the middle.
    const { x, y } = await page.locator("#world").boundingBox();
    await page.mouse.move(x + 50, y + 200);
    await page.mouse.down();
    await page.mouse.move(x + 290, y + 80);
    await page.mouse.up();
    await eventually(() => app.text("#world-place")).toBe("-10, 5");
    await drawn();
    const seen = await page.locator("#world").evaluate((canvas) => {
      const [left, top] = [canvas.width / 2, canvas.height / 2].map(Math.round);
      return [...canvas.getContext("2d").getImageData(left, top, 12 * 24, 24).data];
    });
    expect(seen).toEqual([...toImage(world.region({ x: -10, y: 5, width: 12, height: 1 }), { scale: 2 }).data]);

    await page.keyboard.down("ArrowRight");
    await eventually(async () => parseInt(await app.text("#world-place"))).toBeGreaterThan(0);
    await eventually(() => app.text("#world-rate")).toMatch(/^\d+ fps$/);
    await page.keyboard.up("ArrowRight");
    await app.keys("+");
    await eventually(() => app.text("#world-zoom")).toBe("300%");
    await page.mouse.wheel(0, 100);
    await eventually(async () => parseInt(await app.text("#world-zoom"))).toBeLessThan(300);

    await app.radio("reef");
    await eventually(() => app.text("#world-problem")).toContain("no bottom row");
  });

  test("lists the patterns, their rules and the diagnostics, and races the solvers", async () => {
    const app = await open("#example=pipes&width=6&height=6&tab=rules");
    const { tiles, rules, topology } = examples.pipes.model();
    await eventually(() => app.text("#diagnostics")).toContain("can fill an endless plane");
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
    await eventually(() => app.text("#verdict")).toMatch(/was [\d.]+× as fast/);
    for (const count of await app.page.locator(".lane .count").allTextContents()) expect(count).toMatch(/^[1-9]/);
  });
}
