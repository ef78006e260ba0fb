// Drives the built playground as a visitor would.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { loadMap } from "tilewave/node";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { CLI } from "../cli/run.js";
import { launchBrowser, PROJECT, serve } from "../support/browser.js";
import { scratch, unpng } from "../support/files.js";

export const SMALL = "#example=pipes&width=6&height=6";

const PATIENCE_MS = 60_000;

export const eventually = (look) => expect.poll(look, { timeout: PATIENCE_MS });

/** The cells `{ x, y }` in which two maps differ. */
export const changedCells = (a, b) =>
  [...a.cells.keys()]
    .filter((at) => a.cells[at] !== b.cells[at])
    .map((at) => ({ x: at % a.width, y: Math.floor(at / a.width) }));

class Playground {
  constructor(page) {
    this.page = page;
  }

  idle = () => this.page.waitForSelector("#views[aria-busy=false]", { state: "attached" });
  text = (selector) => this.page.textContent(selector);
  pixels = (selector) => this.page.locator(selector).evaluate((canvas) => canvas.toDataURL());
  button = (name) => this.page.getByRole("button", { name, exact: true }).click();
  radio = (name) => this.page.getByRole("radio", { name, exact: true }).check();
  says = (selector, words) => eventually(() => this.text(selector)).toMatch(words);
  worldDrawn = () => this.page.waitForSelector("#world[aria-busy=false]");
  tab = (name) => this.page.getByRole("tab", { name }).click();

  /** Another tab of the same browser, which shares what that keeps. */
  newTab = (url) => openTab(this.page.context(), url);

  /** The titles under “Your other work”, which is then open. */
  async otherWork() {
    const list = this.page.locator("#kept");
    await list.evaluate((details) => (details.open = true));
    const count = Number(/\d+/.exec(await this.text("#kept-title")));
    await eventually(() => list.locator("li").count()).toBe(count);
    return list.locator("li > :first-child").evaluateAll((buttons) => buttons.map(({ title }) => title));
  }

  async reopen(title) {
    await eventually(() => this.otherWork()).toContain(title);
    await this.page.locator("#works").getByTitle(title, { exact: true }).click();
    await eventually(() => this.text("#source-note")).toContain(`“${title}”`);
    await this.idle();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async enter(label, value) {
    await this.page.getByLabel(label, { exact: true }).fill(String(value));
    await this.keys("Enter");
    await this.idle();
  }

  /** Ticks a tile in a list, or unticks it. */
  async tick(list, word) {
    await this.page.locator(list).getByLabel(word, { exact: true }).click();
    await this.idle();
  }

  /** Starts a drag through cells `[x, y]` of a canvas that is so many cells wide, and does not let go. */
  async press(selector, columns, ...cells) {
    await this.page.locator(selector).scrollIntoViewIfNeeded();
    const box = await this.page.locator(selector).boundingBox();
    const side = box.width / columns;
    for (const [index, [x, y]] of cells.entries()) {
      await this.page.mouse.move(box.x + (x + 0.5) * side, box.y + (y + 0.5) * side);
      if (index === 0) await this.page.mouse.down();
    }
  }

  /** One cell is a click. */
  async drag(selector, columns, ...cells) {
    await this.press(selector, columns, ...cells);
    await this.page.mouse.up();
    await this.idle();
  }

  /** Drags the world by CSS pixels. */
  async pull(right, down) {
    const { x, y } = await this.page.locator("#world").boundingBox();
    await this.page.mouse.move(x + 50, y + 200);
    await this.page.mouse.down();
    await this.page.mouse.move(x + 50 + right, y + 200 + down);
    await this.page.mouse.up();
  }

  /** Drops `{ path: content }` on the page, as files and folders from the disk. */
  async drop(contents) {
    const at = scratch(contents);
    const data = { items: [], files: readdirSync(at()).map((name) => at(name)), dragOperationsMask: 1 };
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: 500, y: 300, data });
  }

  /** Picks all of `{ path: content }` in the file dialog, which tells no folders. */
  pick(contents) {
    const at = scratch(contents);
    return this.page.setInputFiles(
      "#files",
      Object.keys(contents).map((path) => at(path)),
    );
  }

  /** Waits until the page has read the input of this name, and has solved it or given up. */
  async opened(title) {
    await eventually(() => this.text("#source-title")).toBe(title);
    await this.idle();
  }

  /** Follows a link within the page, which is much quicker than opening another. */
  async go(fragment) {
    await this.page.evaluate(
      (hash) =>
        new Promise((resolve) => {
          addEventListener("hashchange", () => setTimeout(resolve), { once: true });
          location.hash = hash;
        }),
      fragment,
    );
    await this.idle();
  }

  /** The address follows the page after a pause, so this waits until it holds `part`. */
  async address(part) {
    await eventually(() => this.page.url()).toMatch(part);
    return this.page.url();
  }

  async reload(part) {
    await this.address(part);
    await this.page.reload();
    await this.idle();
  }

  /** How many pixels of a canvas have a colour, given as hexadecimal `rrggbb`. */
  count(selector, color) {
    return this.page.locator(selector).evaluate(
      (canvas, wanted) => {
        const pixels = new DataView(
          canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer,
        );
        let count = 0;
        for (let at = 0; at < pixels.byteLength; at += 4) count += pixels.getUint32(at) >>> 8 === wanted;
        return count;
      },
      parseInt(color, 16),
    );
  }

  /** Those in the middle of some cells `{ x, y }` of the map, as hexadecimal `rrggbb`. */
  colorsAt(columns, cells) {
    return this.page.locator("#map").evaluate(
      (canvas, [count, all]) => {
        const side = canvas.width / count;
        const pixelOf = ({ x, y }) => canvas.getContext("2d").getImageData((x + 0.5) * side, (y + 0.5) * side, 1, 1);
        return all.map((cell) =>
          new DataView(pixelOf(cell).data.buffer).getUint32(0).toString(16).padStart(8, "0").slice(0, 6),
        );
      },
      [columns, cells],
    );
  }

  /** Spreads two fingers on an element until they are twice as far apart. */
  async pinch(selector) {
    const { x, y } = await this.page.locator(selector).boundingBox();
    const fingers = (gap) => [0, 1].map((id) => ({ id, x: x + 50 + id * gap, y: y + 50 }));
    const session = await this.page.context().newCDPSession(this.page);
    const touches = { touchStart: fingers(80), touchMove: fingers(160), touchEnd: [] };
    for (const [type, touchPoints] of Object.entries(touches))
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /** Presses buttons of the export dialog, and gives what each one saves or copies. */
  async export(...names) {
    await this.button("Export");
    const results = [];
    for (const name of names) results.push(await (name.startsWith("Copy") ? this.copied(name) : this.saved(name)));
    await this.keys("Escape");
    return results;
  }

  async saved(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(name)]);
    return readFileSync(await download.path());
  }

  async copied(name) {
    await this.button(name);
    await this.page.getByText(`${name.slice(5)} is copied`).waitFor();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The exported map, as the library reads it. */
  async tileMap() {
    return loadMap(scratch({ "map.json": (await this.export("JSON"))[0] })("map.json"));
  }

  /** The exported map, as the names of its tiles in rows, and with their turns in `forms`. */
  async map() {
    const { tiles, cells } = JSON.parse((await this.export("JSON"))[0]).map;
    return { names: cells.map((row) => row.map((tile) => tiles[tile].name)), forms: cells };
  }
}

async function openTab(context, url) {
  const playground = new Playground(await context.newPage());
  await playground.page.goto(url);
  await playground.idle();
  return playground;
}

/** Starts one browser for the group. A page from `open` fails its test on any error, and on any request elsewhere. */
export function usePlayground() {
  let browser, server;
  // From a folder below the root, as on a static host.
  beforeAll(async () => void ([browser, server] = await Promise.all([launchBrowser(), serve(`${PROJECT}dist`)])));
  afterAll(() => Promise.all([browser?.close(), server?.close()]));
  return async function open(address, options) {
    const url = new URL(address, `${server.url}/playground/`);
    const permissions = ["clipboard-read", "clipboard-write"];
    const viewport = { width: 1000, height: 700 };
    const context = await browser.newContext({ viewport, permissions, reducedMotion: "reduce", ...options });
    const faults = [];
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => new URL(request.url()).origin === url.origin || faults.push(request.url()));
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    return openTab(context, url.href);
  };
}

/** Runs copied code in a scratch folder in which tilewave is installed, and gives the picture that it saves. */
export async function pictureFromCode(code, at, name = "map.png") {
  mkdirSync(at("node_modules"));
  symlinkSync(PROJECT, at("node_modules/tilewave"), "junction");
  writeFileSync(at("make.mjs"), code);
  await promisify(execFile)(process.execPath, ["make.mjs"], { cwd: at() });
  return unpng(readFileSync(at(name)));
}

/** Runs `tilewave play` until the test ends, and gives the address that it prints. */
export async function play(at, ...words) {
  const child = spawn(process.execPath, [CLI, "play", ...words], { cwd: at(), stdio: ["ignore", "pipe", "ignore"] });
  onTestFinished(() => void child.kill());
  return String((await once(child.stdout, "data"))[0]).trim();
}
