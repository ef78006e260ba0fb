import { placements, solve } from "tilewave";
import { expect, test } from "vitest";
import { model, options } from "../../examples/market/tiles.js";
import { describeInBrowser } from "../support/browser.js";
import { unpng } from "../support/files.js";
import { usePages } from "../support/pages.js";

describeInBrowser("the page of the town", () => {
  const open = usePages();

  test("draws every placement, without errors", async () => {
    const { page, errors } = await open("/examples/market/?seed=2");
    const objects = await page.evaluate('import("./main.js").then(({ town }) => town.children.length)');
    expect(objects).toBe(placements(solve(model, { ...options, seed: 2 }).map).length);

    const { width, height, data } = unpng(await page.screenshot());
    const shareOf = (matches) =>
      data.filter((_, at) => at % 4 === 0 && matches(data[at], data[at + 1], data[at + 2])).length / (width * height);
    expect(
      shareOf((red, green) => red > 1.8 * green),
      "roofs",
    ).toBeGreaterThan(0.02);
    expect(
      shareOf((red, green, blue) => green > 1.2 * Math.max(red, blue)),
      "lawns",
    ).toBeGreaterThan(0.02);
    expect(errors).toEqual([]);
  });
});
