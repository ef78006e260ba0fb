// Runs pages in Chromium, from a server on loopback.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join, posix } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe } from "vitest";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));

export const findProgram = (...names) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

const executablePath = findProgram("chromium", "chromium-browser");

/** `describe`, skipped without Chromium. Under CI it always runs, so that a missing browser fails. */
export const describeInBrowser = describe.skipIf(!executablePath && !process.env.CI);

export async function launchBrowser() {
  if (!executablePath) throw new Error("these tests need chromium on the PATH");
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  return chromium.launch({ executablePath, args });
}

const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves a folder with no special headers. `pages` adds files by path, as in `{ "/index.html": "<p>Hello" }`. A
 * function there is handed the body of the request.
 */
export async function serve(folder, pages = {}) {
  const server = createServer(async (request, response) => {
    try {
      const wanted = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
      const path = posix.normalize(wanted).replace(/\/$/, "/index.html");
      const page = pages[path] ?? (await readFile(join(folder, path)));
      const body = typeof page === "function" ? page(await text(request)) : page;
      response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

const BLANK = { "/index.html": '<!doctype html><link rel="icon" href="data:,"><title>test</title>' };

/**
 * Call it inside `describeInBrowser`. It starts a browser and a server for the group, and gives `open(path)`, which
 * resolves to a Playwright page. By default that is a blank page from which "/dist/index.js" is the built package.
 * Vitest rewrites `import()` in test files, so hand code that uses it to `page.evaluate` as a string.
 */
export function useBrowser(folder = PROJECT, pages = folder === PROJECT ? BLANK : {}) {
  let browser;
  let server;
  beforeAll(async () => {
    browser = await launchBrowser();
    server = await serve(folder, pages);
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));
  return async function open(path = "/") {
    const page = await browser.newPage();
    await page.goto(server.url + path);
    return page;
  };
}
