import { expect, test } from "vitest";
import { picture, samePicture, scratch, unpng } from "../support/files.js";
import { CLASSIC_SET, TILED_LEVEL } from "./inputs.js";
import { play, SMALL } from "./page.js";

export function keepingTests(open) {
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
    await app.drag("#map", 36, [2, 2], [12, 2]);
    await app.enter("Width", 20);
    const pinned = await app.map();
    expect(new Set(pinned.names.flat())).toEqual(new Set(["lawn", "path"]));
    expect(pinned.names[2].slice(2, 13)).toEqual(Array(11).fill("path"));
    await app.reload("width=20");
    expect(await app.map()).toEqual(pinned);

    await app.radio("pipes");
    await app.page.getByText("Your other work (1)").click();
    await app.page.getByRole("button", { name: /^Yard.xml/ }).click();
    await app.opened("Yard.xml");
    expect(await app.map()).toEqual(pinned);

    // The same files find their work again, even if they come in two goes.
    const { "Yard.xml": xml, ...pictures } = CLASSIC_SET;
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
    await app.page.locator("#brushes input").last().check();
    await app.drag("#map", 36, [7, 7]);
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
