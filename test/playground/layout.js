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
