import { buildSync } from "esbuild";
import { solve } from "tilewave";
import { writeCsv } from "tilewave/formats";
import { loadImage, loadJob } from "tilewave/node";
import { expect, test } from "vitest";
import { drawn, layer, LEVEL, open as openProject, projectWith, scene } from "../formats/godot-fixtures.js";
import { describeInBrowser, PROJECT, useBrowser } from "../support/browser.js";
import { textOf } from "../support/files.js";

describeInBrowser("tilewave/formats in Chromium", () => {
  // It imports its parsers, so it needs a bundler.
  const stdin = { contents: 'export * from "tilewave"; export * from "tilewave/formats";', resolveDir: PROJECT };
  const [bundle] = buildSync({ stdin, bundle: true, format: "esm", write: false, logLevel: "error" }).outputFiles;
  const level = scene(layer("Ground", drawn(["0000", "0110", "0000", "0300"])));
  const open = useBrowser(PROJECT, {
    "/index.html": "<!doctype html>",
    "/bundle.js": bundle.text,
    ...projectWith(level),
  });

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

  test("reads a Godot scene through its project, and writes the same new one as Node", async () => {
    const options = { width: 9, height: 7, seed: 1 };
    const page = await open();
    const inBrowser = await page.evaluate(`(async () => {
      const { decodePicture, godotPainter, readJob, solve, TilewaveError, writeGodotScene } = await import("/bundle.js");
      const files = {
        async read(path) {
          const response = await fetch(path);
          if (!response.ok) throw new TilewaveError("bad-input", path + " is missing");
          return new Uint8Array(await response.arrayBuffer());
        },
        image: async (name) => decodePicture({ name, bytes: await files.read(name) }),
      };
      const { map } = solve((await readJob("${LEVEL}", files)).model, ${JSON.stringify(options)});
      const text = await new Blob([...(await writeGodotScene(map, files)).chunks]).text();
      return { text, width: (await godotPainter(map, files)).width };
    })()`);
    const project = openProject(level);
    expect(inBrowser).toEqual({ text: await project.write(solve(await project.model(), options).map), width: 18 });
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
