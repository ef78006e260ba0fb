import { buildSync } from "esbuild";
import { solve } from "tilewave";
import { writeCsv } from "tilewave/formats";
import { loadImage, loadJob } from "tilewave/node";
import { expect, test } from "vitest";
import { describeInBrowser, PROJECT, useBrowser } from "../support/browser.js";
import { textOf } from "../support/files.js";

describeInBrowser("tilewave/formats in Chromium", () => {
  // It imports its parsers, so it needs a bundler.
  const stdin = { contents: 'export * from "tilewave"; export * from "tilewave/formats";', resolveDir: PROJECT };
  const [bundle] = buildSync({ stdin, bundle: true, format: "esm", write: false, logLevel: "error" }).outputFiles;
  const open = useBrowser(PROJECT, { "/index.html": "<!doctype html>", "/bundle.js": bundle.text });

  test("reads a job with its pictures, and writes the same map as Node", async () => {
    const path = "test/formats/fixtures/v1/job.json";
    const page = await open();
    const inBrowser = await page.evaluate(`(async () => {
      const { collapseFrames, decodePicture, readJob, solve, writeCsv, writeGif } = await import("/bundle.js");
      const files = {
        read: async (path) => new Uint8Array(await (await fetch(path)).arrayBuffer()),
        image: async (name) => decodePicture({ name, bytes: await files.read(name) }),
      };
      const { model, options } = await readJob("/${path}", files);
      const gif = await createImageBitmap(new Blob([...writeGif(collapseFrames(model, options)).chunks]));
      return { csv: await new Blob([...writeCsv(solve(model, options).map).chunks]).text(), gif: [gif.width, gif.height] };
    })()`);
    const { model, options } = await loadJob(PROJECT + path);
    expect(inBrowser).toEqual({ csv: textOf(writeCsv(solve(model, options).map)), gif: [36, 14] });
  });

  test.each(["lossless.webp", "lossy.webp", "plain.jpg", "tiles.aseprite"])("%s has Node's pixels", async (name) => {
    const path = `test/formats/fixtures/pictures/${name}`;
    const inBrowser = await (
      await open()
    ).evaluate(`(async () => {
      const { decodePicture } = await import("/bundle.js");
      const bytes = new Uint8Array(await (await fetch("/${path}")).arrayBuffer());
      return [...(await decodePicture({ name: "a", bytes })).data];
    })()`);
    expect(inBrowser).toEqual([...(await loadImage(PROJECT + path)).data]);
  });
});
