// Redraws the manual's picture of the town of modules, from a built package. It needs chromium on the PATH.
import { join } from "node:path";
import { launchBrowser, PROJECT, serve } from "../test/support/browser.js";

const [browser, server] = await Promise.all([launchBrowser(), serve(PROJECT)]);
try {
  const page = await browser.newPage({ viewport: { width: 1000, height: 620 } });
  await page.goto(`${server.url}/examples/market/`);
  await page.screenshot({ path: join(PROJECT, "docs/images/market.png") });
} finally {
  await Promise.all([browser.close(), server.close()]);
}
