import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { World } from "tilewave";
import { examples } from "tilewave/gallery";
import { build, createServer } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { describeInBrowser, PROJECT, serve, useBrowser } from "../support/browser.js";

const AREA = { x: -100, y: 37, width: 300, height: 210 };
const expected = new World(examples.kingdom.model(), { seed: 5 }).region(AREA).cells.join();

const program = (workers, gallery) => `
  import { WorldPool } from "${workers}";
  import { examples } from "${gallery}";
  window.fill = async (options) => {
    const pool = new WorldPool(examples.kingdom.model(), { seed: 5, workers: 2 });
    const { cells } = await pool.region(${JSON.stringify(AREA)}, options);
    return { cells: cells.join(), retries: pool.stats.retries };
  };`;

const HEAD = '<!doctype html><link rel="icon" href="data:,">';
const PLAIN = `<script type="module">${program("/dist/workers.js", "/dist/gallery.js")}</script>`;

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

describeInBrowser("the pool in a browser", () => {
  const open = useBrowser(PROJECT, {
    "/index.html": HEAD + PLAIN,
    "/strict.html": `${HEAD}<meta http-equiv="Content-Security-Policy" content="worker-src 'none'">${PLAIN}`,
  });

  test("works from a plain module script", async () => {
    const page = await open();
    expect(await page.evaluate("fill()")).toEqual({ cells: expected, retries: 0 });
    expect(await page.evaluate("crossOriginIsolated")).toBe(false);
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

  let root;
  beforeAll(() => {
    root = mkdtempSync(join(tmpdir(), "tilewave-vite-"));
    const installed = join(root, "node_modules/tilewave");
    mkdirSync(installed, { recursive: true });
    for (const name of ["dist", "package.json"])
      cpSync(join(PROJECT, name), join(installed, name), { recursive: true });
    writeFileSync(join(root, "index.html"), `${HEAD}<script type="module" src="/main.js"></script>`);
    writeFileSync(join(root, "main.js"), program("tilewave/workers", "tilewave/gallery"));
  });
  afterAll(() => rmSync(root, { recursive: true, force: true }));

  async function fillAt(url) {
    const page = await open();
    await page.goto(url);
    return page.evaluate("fill()");
  }

  test("works in a Vite build with no configuration", async () => {
    await build({ root, configFile: false, logLevel: "error" });
    const server = await serve(join(root, "dist"));
    onTestFinished(server.close);
    expect(await fillAt(server.url)).toEqual({ cells: expected, retries: 0 });
  });

  test("works on Vite's development server", async () => {
    const server = await createServer({
      root,
      configFile: false,
      logLevel: "error",
      server: { host: "127.0.0.1", port: 0 },
    });
    onTestFinished(() => server.close());
    await server.listen();
    expect(await fillAt(server.resolvedUrls.local[0])).toEqual({ cells: expected, retries: 0 });
  });
});
