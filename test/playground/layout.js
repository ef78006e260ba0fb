import { expect, test } from "vitest";
import { eventually } from "./page.js";

/** Whether the element's middle is on the screen, with nothing over it. */
const isInView = (element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
};

export function layoutTests(open) {
  test("fits a phone, and keeps the map in view while drawing", async () => {
    const viewport = { width: 360, height: 700 };
    const app = await open("#example=maze&width=24&height=16", { viewport, isMobile: true, hasTouch: true });
    await app.page.tap("#map");
    await app.says("#inspector", /^Cell 1\d, \d /);
    await app.page.tap("#sample");
    await app.opened("drawing");
    await app.page.locator("#seed").scrollIntoViewIfNeeded();
    expect((await app.page.locator("#map").boundingBox()).y).toBeGreaterThanOrEqual(0);
    await app.tab("World");
    await eventually(() => app.text("#world-zoom")).toBe("600%");
    await app.pinch("#world");
    await eventually(() => app.text("#world-zoom")).toBe("1200%");
    const background = () => app.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await app.button("Switch between light and dark");
    expect(await background()).not.toBe(light);
  });

  test("zooms the map with a pinch, which paints nothing", async () => {
    const viewport = { width: 360, height: 700 };
    const app = await open("#example=kingdom&width=30&height=20", { viewport, isMobile: true, hasTouch: true });
    const boxOf = () => app.page.locator("#map").boundingBox();
    const [whole, before] = [await boxOf(), await app.map()];
    for (const tool of ["Inspect", "Sketch", "Pin"]) {
      if (tool !== "Inspect") await app.button("Whole map");
      await app.radio(tool);
      expect(await boxOf()).toEqual(whole);
      await app.pinch("#map");
      await eventually(async () => Math.round((await boxOf()).width)).toBe(Math.round(2 * whole.width));
      expect(await app.map()).toEqual(before);
      expect(await app.page.isDisabled("#clear-edits")).toBe(true);
    }
    await app.radio("pond");
    const { x, y, width } = await boxOf();
    await app.page.touchscreen.tap(x + (9.5 * width) / 30, y + (7.5 * width) / 30);
    await app.says("#summary", "changed");
    expect((await app.map()).names[7][9]).toBe("pond");

    // The view follows the keyboard.
    await app.page.focus("#map");
    await app.keys(...Array(30).fill("ArrowRight"));
    const moved = await boxOf();
    expect(Math.round(moved.x + moved.width)).toBe(viewport.width);
  });

  test.each([
    [320, 568],
    [667, 375],
  ])("has a timeline and room for each tool's controls at %i×%i", async (width, height) => {
    const app = await open("#example=hills&width=30", { viewport: { width, height }, isMobile: true, hasTouch: true });
    expect((await app.page.locator("#timeline").boundingBox()).width).toBeGreaterThanOrEqual(100);
    await app.radio("Route");
    await app.drag("#map", 30, [1, 2], [28, 5]);
    await app.radio("Locks");
    for (const tool of ["Route", "Roads", "Never", "Sketch", "Inspect"]) {
      await app.radio(tool);
      const ends = await app.page
        .locator("#map-view :is(button, select, .segments, .slider, .size, .check):visible")
        .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().right));
      expect(Math.max(...ends)).toBeLessThanOrEqual(width);
    }
  });

  test("keeps the map, the fields and the focus in view on small screens", async () => {
    const app = await open("#example=kingdom", { viewport: { width: 1280, height: 800 } });
    const { page } = app;
    await app.radio("maze");
    for (const field of ["#width", "#height", "#seed"]) expect(await page.locator(field).evaluate(isInView)).toBe(true);

    await page.setViewportSize({ width: 863, height: 360 });
    await eventually(async () => (await page.locator("#map").boundingBox()).height).toBeGreaterThan(240);

    await page.setViewportSize({ width: 360, height: 640 });
    await page.focus("#periodic");
    const hidden = [];
    while ((await page.locator("#map:focus").count()) === 0) {
      await app.keys("Shift+Tab");
      const focused = page.locator(":focus");
      if (!(await focused.evaluate(isInView))) hidden.push(await focused.evaluate(({ outerHTML }) => outerHTML));
    }
    expect(hidden).toEqual([]);

    await page.setViewportSize({ width: 320, height: 568 });
    await app.radio("Route");
    await app.drag("#map", await page.inputValue("#width"), [2, 2], [9, 9]);
    for (const name of ["Map", "Compare", "World", "Rules", "Race"]) {
      await app.tab(name);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    }
  });
}
