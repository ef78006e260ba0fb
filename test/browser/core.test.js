import { solve } from "tilewave";
import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";
import { describeInBrowser, useBrowser } from "../support/browser.js";

describeInBrowser("the built package in Chromium", () => {
  const open = useBrowser();

  const cases = Object.entries(examples).flatMap(([name, { solveOptions }]) => [
    [name, { ...solveOptions, width: 40, height: 30, seed: 7 }],
    [
      name,
      {
        ...solveOptions,
        width: 24,
        height: 24,
        seed: "雪",
        periodic: { x: true },
        order: "entropy",
        propagation: "full",
      },
    ],
  ]);
  cases.push(["pipes", { width: 800, height: 700, seed: 1, periodic: true }]);

  test.each(["solve", "solveAsync"])("%s gives the same maps as in Node", async (method) => {
    const page = await open();
    const inBrowser = await page.evaluate(`(async () => {
      const tilewave = await import("/dist/index.js");
      const { examples } = await import("/dist/gallery.js");
      const maps = [];
      for (const [name, options] of ${JSON.stringify(cases)}) {
        maps.push((await tilewave.${method}(examples[name].model(), options)).map.cells.join());
      }
      return maps;
    })()`);
    const differing = cases.filter(
      ([name, options], index) => solve(examples[name].model(), options).map.cells.join() !== inBrowser[index],
    );
    expect(differing).toEqual([]);
  });
});
