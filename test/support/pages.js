// Opens the example pages in Chromium, as a static server in the project's folder shows them.
import { useBrowser } from "./browser.js";

/**
 * Call it inside `describeInBrowser`. It gives `open(path)`, which resolves to `{ page, errors }` once the page has
 * loaded. `errors` grows with each console error, uncaught exception, failed request and request to another host.
 */
export function usePages() {
  const openBlank = useBrowser();
  return async function open(path) {
    const page = await openBlank();
    const { origin } = new URL(page.url());
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("requestfailed", (request) => errors.push(`could not load ${request.url()}`));
    await page.route(
      (url) => url.origin !== origin,
      (route) => route.abort(),
    );
    await page.goto(origin + path);
    return { page, errors };
  };
}
