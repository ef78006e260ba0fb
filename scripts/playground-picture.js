// Redraws the README's picture of the playground. Run it with `npm run gallery`; it needs chromium on the PATH.
import { fileURLToPath } from "node:url";
import { launchBrowser, serve } from "../test/support/browser.js";

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const [browser, server] = await Promise.all([launchBrowser(), serve(inProject("dist/playground"))]);
try {
  const look = { viewport: { width: 1280, height: 810 }, colorScheme: "dark", reducedMotion: "reduce" };
  const page = await browser.newPage(look);
  await page.goto(`${server.url}/#example=kingdom&seed=2&width=38&height=24`);
  await page.waitForSelector("#export:enabled");
  await page.waitForSelector("#examples :last-child > canvas[class]");

  // Part of the way through, with the cursor on a cell that has a few tiles left.
  const position = Math.round(0.8 * (await page.getAttribute("#timeline", "max")));
  await page.fill("#timeline", String(position));
  await page.waitForSelector(`#progress:has-text("${position} /")`);
  await page.getByRole("radio", { name: "Tiles left" }).check();
  const { x, y, width, height } = await page.locator("#map").boundingBox();
  for (let step = 0; step < 400 && (await page.locator("#inspector .chip").count()) < 5; step++) {
    await page.mouse.move(
      x + width * ((0.5 + (step % 20) / 20) % 1),
      y + height * ((0.5 + Math.floor(step / 20) / 20) % 1),
    );
  }
  await page.screenshot({ path: inProject("docs/images/playground.png") });
} finally {
  await Promise.all([browser.close(), server.close()]);
}
