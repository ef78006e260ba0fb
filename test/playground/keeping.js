import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { picture, samePicture, scratch, unpng } from "../support/files.js";
import { CLASSIC_SET, slopeJob, TILED_LEVEL } from "./inputs.js";
import { eventually, play, SMALL } from "./page.js";

/** All that the browser has stored. */
const storedBy = async ({ page }) => (await page.context().storageState({ indexedDB: true })).origins;

/** Runs in the page. The bytes of files are frozen as base64. */
async function restore({ version, stores }) {
  const opening = indexedDB.open("tilewave", version);
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const transaction = opening.result.transaction(Object.keys(stores), "readwrite");
  for (const [name, records] of Object.entries(stores)) {
    for (const [key, record] of Object.entries(records)) {
      for (const file of record.files ?? []) file.bytes = Uint8Array.from(atob(file.bytes), (c) => c.charCodeAt(0));
      transaction.objectStore(name).put(record, key);
    }
  }
  await new Promise((resolve) => (transaction.oncomplete = resolve));
}

async function pinPath(app, ...cells) {
  await app.radio("Pin");
  await app.radio("path");
  await app.drag("#map", Number(await app.page.inputValue("#width")), ...cells);
  await app.says("#summary", "changed");
}

export function keepingTests(open) {
  test("stores nothing when a second tab or an old bookmark is loaded, and keeps the edits of both tabs", async () => {
    const first = await open(SMALL);
    await first.drop(CLASSIC_SET);
    await first.opened("Yard.xml");
    const bookmark = await first.address("kept=");
    const second = await first.newTab(bookmark);
    expect(await second.otherWork()).toEqual([]);
    await pinPath(first, [2, 2], [12, 2]);
    await first.address("data=");
    const [ofFirst, stored] = [await first.map(), await storedBy(first)];

    await second.says("#source-note", "Its other state is under “Your other work”");
    await second.reload("kept=");
    const third = await first.newTab(bookmark);
    await third.tab("Rules");
    await third.address("tab=rules");
    expect(await storedBy(first)).toEqual(stored);

    await pinPath(second, [5, 4], [5, 9]);
    const ofSecond = await second.map();
    await second.says("#source-note", "“Yard.xml (2)”");
    await third.tab("Map");
    await third.reopen("Yard.xml");
    expect(await third.map()).toEqual(ofFirst);
    await third.reopen("Yard.xml (2)");
    expect(await third.map()).toEqual(ofSecond);

    // Work that is reloaded goes on as the same work.
    await first.reload("data=");
    await first.enter("Width", 20);
    await first.address("width=20");
    expect(await first.otherWork()).toEqual(["Yard.xml (2)"]);
  });

  test("stores the files of a link only once something is changed", async () => {
    const app = await open(SMALL);
    await app.drop(CLASSIC_SET);
    await app.opened("Yard.xml");
    const linked = await open((await app.export("Copy link"))[0]);
    await linked.tab("Rules");
    await linked.reload("tab=rules");
    await linked.says("#source-note", "from your next change on");
    expect((await storedBy(linked))[0].indexedDB[0].stores.flatMap(({ records }) => records)).toEqual([]);
    await linked.enter("Width", 9);
    await linked.reload(/kept=.*width=9/);
    await linked.says("#source-note", "Kept in this browser as “Yard.xml”");
  });

  test("says so for as long as a full storage keeps nothing, and keeps the work once there is room", async () => {
    const app = await open(SMALL);
    const { page } = app;
    const session = await page.context().newCDPSession(page);
    await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(page.url()).origin, quotaSize: 1_000_000 });
    let title;
    for (let count = 1; !(await app.text("#source-note")).includes("not kept"); count++) {
      expect(count).toBeLessThan(6);
      title = `slope${count}.json`;
      await app.drop({ [title]: slopeJob(), "photo.gif": randomBytes(300_000) });
      await app.opened(title);
      await app.says("#source-note", /Kept in|not kept/);
    }
    for (const width of [9, 10]) {
      await app.enter("Width", width);
      await app.address(`width=${width}`);
      expect(await app.text("#source-note")).toContain("not kept");
      expect(await app.text("#problem-text")).toContain(`no room to keep ${title}`);
    }
    // The address holds what the browser does not.
    expect(await (await open(page.url())).page.inputValue("#width")).toBe("10");

    page.on("dialog", (dialog) => dialog.accept());
    for (const other of await app.otherWork()) await app.button(`Forget ${other}`);
    await app.says("#source-note", `Kept in this browser as “${title}”`);
    expect(await app.text("#problem-text")).not.toContain("no room");
    await app.reload("kept=");
    expect(await page.inputValue("#width")).toBe("10");
  });

  test("opens all that version 0.2.0 has kept, and goes on with it", async () => {
    const { address, ...database } = JSON.parse(readFileSync(new URL("fixtures/kept-0.2.0.json", import.meta.url)));
    const app = await open(SMALL);
    const valuesOf = (...fields) => Promise.all(fields.map((id) => app.page.inputValue(`#${id}`)));
    await app.page.evaluate(restore, database);
    await app.go(address);
    await app.says("#source-note", "Kept in this browser as “Yard.xml”");
    expect(await app.otherWork()).toEqual(["level.tmx", "drawing (2)", "drawing"]);
    const { names } = await app.map();
    expect([names[0].length, names.length, ...(await valuesOf("subset"))]).toEqual([36, 24, "Dry"]);
    expect(names[2].slice(2, 13)).toEqual(Array(11).fill("path"));
    expect(names[20].slice(4, 32)).toEqual(Array(28).fill("lawn"));
    const [code] = await app.export("Copy code");
    for (const call of ['share("lawn", 0.3', "{ x: 20, y: 8, width: 6, height: 5 }"]) expect(code).toContain(call);
    await app.tab("World");
    await app.worldDrawn();
    expect((await app.export("Copy code"))[0]).toContain('pin("path", { x: 0, y: 0 })');
    await app.tab("Map");
    await app.enter("Seed", 2);

    await app.reopen("level.tmx");
    expect(await valuesOf("novelty", "width", "height", "seed")).toEqual(["0.8", "20", "12", "moss"]);
    await app.says("#summary", "30 steps");
    await app.reopen("drawing (2)");
    expect(samePicture(unpng(await app.saved("Save the sample")), picture(".....", "rrrrr", "....."))).toBe(true);
    await app.reopen("drawing");
    expect(await app.otherWork()).toEqual(["Yard.xml", "level.tmx", "drawing (2)"]);
    await app.reopen("Yard.xml");
    expect(await valuesOf("seed", "subset")).toEqual(["2", "Dry"]);
  });

  test("gives each kept drawing a name of its own and a thumbnail", async () => {
    const app = await open(SMALL);
    await app.button("Draw");
    await app.button("Blank");
    await app.page.fill("#own-color", "#ff0000");
    await app.drag("#sample", 16, [0, 1], [4, 1]);
    await app.radio("pipes");
    await eventually(() => app.otherWork()).toEqual(["drawing (2)", "drawing"]);
    const reds = [1, 2].map((row) => app.count(`#works li:nth-child(${row}) canvas`, "ff0000"));
    expect(await Promise.all(reds)).toEqual([5, 0]);
    app.page.once("dialog", (dialog) => dialog.accept("<b>line"));
    await app.button("Rename drawing (2)");
    await app.reopen("<b>line");
    await app.drag("#sample", 16, [0, 3]);
    await app.radio("pipes");
    await eventually(() => app.otherWork()).toEqual(["<b>line", "drawing"]);
  });

  test("edits a blank sample, saves it, and has it back after an example and a reload", async () => {
    const app = await open(SMALL);
    await app.button("Draw");
    await app.button("Blank");
    await app.enter("Width of the sample", 5);
    await app.enter("Height of the sample", 3);
    await app.page.fill("#own-color", "#ff0000");
    await app.drag("#sample", 5, [0, 1], [4, 1]);
    await app.radio("Eraser");
    await app.drag("#sample", 5, [3, 1]);
    const isDrawn = async () =>
      samePicture(unpng(await app.saved("Save the sample")), picture(".....", "rrr.r", "....."));
    expect(await isDrawn()).toBe(true);

    await app.radio("pipes");
    await app.reload("example=pipes");
    await app.button("Draw");
    await app.opened("drawing");
    expect(await isDrawn()).toBe(true);
  });

  test("keeps opened files with their options and edits", async () => {
    const app = await open(SMALL);
    await app.drop(CLASSIC_SET);
    await app.opened("Yard.xml");
    await app.page.selectOption("#subset", "Dry");
    await app.idle();
    await app.radio("Pin");
    await app.radio("path");
    await app.drag("#map", await app.page.inputValue("#width"), [2, 2], [12, 2]);
    await app.enter("Width", 20);
    const pinned = await app.map();
    expect(new Set(pinned.names.flat())).toEqual(new Set(["lawn", "path"]));
    expect(pinned.names[2].slice(2, 13)).toEqual(Array(11).fill("path"));
    await app.reload("width=20");
    expect(await app.map()).toEqual(pinned);

    await app.radio("pipes");
    await app.page.getByText("Your other work (1)").click();
    await app.reopen("Yard.xml");
    expect(await app.map()).toEqual(pinned);

    // The same files find their work again, even if they come in two goes.
    const { "Yard.xml": xml, ...pictures } = CLASSIC_SET;
    await app.radio("pipes");
    await app.pick({ "Yard.xml": xml });
    await app.says("#problem-text", "missing");
    await app.drop(pictures);
    expect(await app.map()).toEqual(pinned);
  });

  test("keeps the edits of a level that tilewave play serves", async () => {
    const address = await play(scratch(TILED_LEVEL), "level.tmx");
    const app = await open(address);
    await app.page.waitForSelector("#versions");
    await app.tab("Map");
    await app.radio("Pin");
    await app.page.locator("#pin-options input").last().check();
    await app.drag("#map", await app.page.inputValue("#width"), [7, 7]);
    await app.says("#summary", "changed");
    const pinned = await app.map();
    await app.reload("data=");
    expect(await app.map()).toEqual(pinned);
    await app.page.goto(address);
    expect(await app.map()).toEqual(pinned);
    expect(await app.page.isEnabled("#clear-edits")).toBe(true);
  });

  test("redoes, takes a double click as one edit, and keeps the pins that a narrow map has no room for", async () => {
    const app = await open("#example=kingdom&width=16&height=12");
    const plain = await app.map();
    await app.radio("Pin");
    await app.radio("keep");
    const side = (await app.page.locator("#map").boundingBox()).width / 16;
    await app.page.dblclick("#map", { position: { x: 13.5 * side, y: 4.5 * side } });
    await app.says("#summary", "changed");
    const pinned = await app.map();
    expect(pinned.names[4][13]).toBe("keep");
    await app.button("Undo");
    expect(await app.map()).toEqual(plain);
    await app.button("Redo");
    expect(await app.map()).toEqual(pinned);

    await app.enter("Width", 8);
    await app.says("#problem-text", "Kept for later: 1 pin outside this map");
    await app.enter("Width", 16);
    const widened = await app.map();
    expect([widened.names[4][13], await app.page.isVisible("#problem")]).toEqual(["keep", false]);

    await app.radio("Erase");
    await app.page.dblclick("#map");
    const [code] = await app.export("Copy code");
    expect(code.match(/inpaint\(/g)).toHaveLength(1);
  });
}
