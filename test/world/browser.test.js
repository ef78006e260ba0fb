import { World } from "tilewave";
import { examples } from "tilewave/gallery";
import { solveParallel } from "tilewave/workers";
import { expect, test } from "vitest";
import { describeInBrowser, PROJECT, useBrowser } from "../support/browser.js";

const AREA = { x: -100, y: 37, width: 300, height: 210 };
const expected = new World(examples.kingdom.model(), { seed: 5 }).region(AREA).cells.join();

const hashOf = (cells) => cells.reduce((hash, tile) => (Math.imul(hash, 31) + tile) | 0, 0);

const PROGRAM = `
  import { solveParallel, WorldPool } from "/dist/workers.js";
  import { examples } from "/dist/gallery.js";
  window.solveLarge = async (options) => {
    const { map, parts } = await solveParallel(examples.kingdom.model(), options);
    return { hash: (${hashOf})(map.cells), parts };
  };
  window.fill = async (options) => {
    const pool = new WorldPool(examples.kingdom.model(), { seed: 5, workers: 2 });
    const { cells } = await pool.region(${JSON.stringify(AREA)}, options);
    return { cells: cells.join(), retries: pool.stats.retries };
  };`;

const HEAD = '<!doctype html><link rel="icon" href="data:,">';
const PLAIN = `<script type="module">${PROGRAM}</script>`;

/** Makes the page's first worker run some code in place of its first job. */
const sabotage = (code) => `{
  const { Blob } = window;
  let first = true;
  window.Blob = function (parts, options) {
    const extra = first ? [\`const real = onmessage; onmessage = (event) => { if (event.data.model) real(event); else setTimeout(() => { ${code} }, 200); };\`] : [];
    first = false;
    return new Blob([...parts, ...extra], options);
  };
}`;

describeInBrowser("workers in a browser", () => {
  const open = useBrowser(PROJECT, {
    "/index.html": HEAD + PLAIN,
    "/strict.html": `${HEAD}<meta http-equiv="Content-Security-Policy" content="worker-src 'none'">${PLAIN}`,
  });

  test("works without cross-origin isolation", async () => {
    const page = await open();
    expect(await page.evaluate("fill()")).toEqual({ cells: expected, retries: 0 });
    expect(await page.evaluate("crossOriginIsolated")).toBe(false);
  });

  test("solveParallel gives the map that Node gives", async () => {
    const options = { width: 900, height: 800, seed: 5 };
    const { map, parts } = await solveParallel(examples.kingdom.model(), { ...options, workers: 1 });
    expect(parts.count).toBeGreaterThan(8);
    const found = await (await open()).evaluate(`solveLarge(${JSON.stringify({ ...options, workers: 3 })})`);
    expect(found).toEqual({ hash: hashOf(map.cells), parts });
  });

  test.each(["throw new Error()", "close()"])("retries after a worker's %s", async (code) => {
    const page = await open();
    await page.evaluate(sabotage(code));
    expect(await page.evaluate("fill()")).toEqual({ cells: expected, retries: 1 });
  });

  test("aborts", async () => {
    const page = await open();
    const aborted = `{
      const controller = new AbortController();
      fill({ signal: controller.signal, onProgress: () => controller.abort() }).catch((error) => error.name);
    }`;
    expect(await page.evaluate(aborted)).toBe("AbortError");
  });

  test("says so when the page forbids workers", async () => {
    await expect((await open("/strict.html")).evaluate("fill()")).rejects.toThrow(/worker-src blob:/);
  });
});
