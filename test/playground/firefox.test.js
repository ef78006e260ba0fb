import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { toImage } from "tilewave";
import { loadMap } from "tilewave/node";
import { expect, onTestFinished, test } from "vitest";
import { PROJECT, serve } from "../support/browser.js";
import { samePicture, scratch, unpng } from "../support/files.js";
import { describeInFirefox } from "../support/firefox.js";
import { driveFirefox } from "../support/marionette.js";
import { CLASSIC_SET, inFolder } from "./inputs.js";
import { eventually, pictureFromCode } from "./page.js";

describeInFirefox("the playground in Firefox", () => {
  test("opens a folder, keeps the work, saves files, and follows a link that it has copied", async () => {
    const files = inFolder("game", { ...CLASSIC_SET, "package.json": "{}" });
    const [at, downloads] = [scratch(files), scratch()];
    const server = await serve(`${PROJECT}dist/playground`);
    onTestFinished(server.close);
    const firefox = await driveFirefox(server.url, downloads());
    const idle = () => firefox.find("#views[aria-busy=false]");
    const shows = (selector, words) => eventually(() => firefox.read(selector)).toMatch(words);
    /** Firefox makes an empty file first. */
    async function saved(format, name) {
      await firefox.click(`#save-${format}`);
      await eventually(() => readFileSync(downloads(name)).length).toBeGreaterThan(0);
      return readFileSync(downloads(name));
    }

    await firefox.visit(`${server.url}/#example=pipes&width=6&height=6`);
    await idle();
    await firefox.pickFolder("#folder", files);
    await shows("#source-title", "Yard.xml");
    await idle();
    await firefox.click("#tools [value=pin]");
    await firefox.click("#pin-options [aria-label=pond]");
    await firefox.click("#map");
    await shows("#summary", "changed");
    await eventually(firefox.address).toContain("data=");
    await firefox.reload();
    await shows("#summary", "changed");

    await firefox.click("#export");
    const picture = unpng(await saved("png", "map.png"));
    const tiled = scratch(unzipSync(await saved("tmx", "map.zip")));
    expect(samePicture(toImage(await loadMap(tiled("map.tmx"))), picture)).toBe(true);
    expect(samePicture(await pictureFromCode(await firefox.read("#code", "value"), at), picture)).toBe(true);

    const link = await firefox.read("#link", "value");
    await firefox.click("#copy-link");
    await shows("#export-status", "The link is copied.");
    await firefox.click("#export-dialog form button");
    await firefox.paste("#seed");
    expect(await firefox.read("#seed", "value")).toBe(link);

    // Under another name, the same server is a site that has kept nothing.
    await firefox.visit(link.replace("127.0.0.1", "localhost"));
    await shows("#summary", "changed");
    await firefox.click("#export");
    expect(samePicture(unpng(await saved("png", "map(1).png")), picture)).toBe(true);
  });
});
