// Redraws the README's picture of the playground. Run it with `npm run gallery`; it needs chromium on the PATH.
import { fileURLToPath } from "node:url";
import { launchBrowser, serve } from "../test/support/browser.js";

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const [browser, server] = await Promise.all([launchBrowser(), serve(inProject("dist/playground"))]);
try {
  const look = { viewport: { width: 1280, height: 810 }, colorScheme: "dark", reducedMotion: "reduce" };
  const page = await browser.newPage(look);
  await page.goto(`${server.url}/#example=village&seed=2`);
  await page.waitForSelector("#views[aria-busy=false]");
  await page.waitForSelector("#examples :last-child > canvas[class]");

  await page.getByRole("radio", { name: "Route" }).check();
  const { width, height } = await page.locator("#map").boundingBox();
  await page.click("#map", { position: { x: 0.1 * width, y: 0.88 * height } });
  await page.click("#map", { position: { x: 0.9 * width, y: 0.25 * height } });
  await page.waitForSelector('#summary:has-text("a way of")');
  // The Route tool darkens solid tiles.
  await page.getByRole("radio", { name: "Pin", exact: true }).check();
  await page.screenshot({ path: inProject("docs/images/playground.png") });
} finally {
  await Promise.all([browser.close(), server.close()]);
}
