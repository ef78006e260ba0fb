import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build, createServer } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { describeInBrowser, serve, useBrowser } from "../support/browser.js";
import { run, tarball, useInstall } from "./install.js";
import { MAPS, testUses, tool } from "./uses.js";

const install = useInstall(tarball);

testUses(install);

test("passes publint", async () => {
  expect(await run(install.folder, tool("publint"), "run", "--strict", install.origin)).toContain("All good");
});

test("passes attw", async () => {
  const report = await run(
    install.folder,
    tool("attw"),
    install.origin,
    "--exclude-entrypoints",
    "kernel.wasm",
    "schema.json",
  );
  expect(report).toContain("No problems found");
});

describeInBrowser("in a browser, with no configuration", () => {
  const open = useBrowser();
  const vite = () => ({ root: install.folder, configFile: false, logLevel: "error" });

  async function mapsAt(url) {
    const page = await open();
    await page.goto(url);
    return page.evaluate("makeMaps()");
  }

  async function mapsFrom(folder, pages) {
    const server = await serve(folder, pages);
    onTestFinished(server.close);
    return mapsAt(server.url);
  }

  test("the entry points without dependencies work from a plain module script", async () => {
    const script = readFileSync(join(install.folder, "plain.js"), "utf8").replace(
      /"tilewave\/?(\w*)"/g,
      (_, entry) => `"/node_modules/tilewave/dist/${entry || "index"}.js"`,
    );
    const { solved, pooled } = MAPS;
    expect(await mapsFrom(install.folder, { "/page.js": script })).toEqual({ solved, pooled });
  });

  test("works in a Vite build", async () => {
    await build(vite());
    expect(await mapsFrom(join(install.folder, "dist"))).toEqual(MAPS);
  });

  test("works on Vite's development server", async () => {
    const server = await createServer({ ...vite(), server: { host: "127.0.0.1", port: 0 } });
    onTestFinished(() => server.close());
    await server.listen();
    expect(await mapsAt(server.resolvedUrls.local[0])).toEqual(MAPS);
  });
});
