import { once } from "node:events";
import { get } from "node:http";
import { expect, test } from "vitest";
import { project } from "../cli/run.js";
import { picture, png } from "../support/files.js";
import { TILED_LEVEL } from "./inputs.js";
import { play } from "./page.js";

const FILES = {
  "job.json": JSON.stringify({ tilewave: 1, model: { type: "overlapping", samples: ["art/a.png"], n: 2 } }),
  "art/a.png": png(picture("rg", "gr")),
  "private.txt": "not for the page",
};

/** Unlike `fetch`, this sends the path and the host as they are given. */
async function statusOf({ hostname, port }, path, headers) {
  const [response] = await once(get({ hostname, port, path, headers }), "response");
  return response.resume().statusCode;
}

test("serves the page and the input with what it refers to, on loopback, and nothing else", async () => {
  const { at, run } = project(FILES);
  const url = new URL(await play(at, at("job.json")));
  expect(url.hostname).toBe("127.0.0.1");
  expect(await (await fetch(url)).text()).toContain("<title>tilewave playground</title>");
  const { paths, files } = await (await fetch(new URL("input.json", url))).json();
  expect([paths, files.map(({ name }) => name)]).toEqual([["job.json"], ["job.json", "art/a.png"]]);

  for (const path of ["/private.txt", "/job.json", "/../cli.js", "/%2e%2e/cli.js"])
    expect(await statusOf(url, path)).toBe(404);
  expect(await statusOf(url, "/input.json", { host: "elsewhere.invalid" })).toBe(403);
  expect(run(`play --port ${url.port}`)).toMatchObject({ status: 2, stderr: expect.stringContaining("it is in use") });
});

test("serves a picture that only an image layer has", async () => {
  const sky = '<imagelayer name="sky"><image source="sky.png"/></imagelayer></map>';
  const level = TILED_LEVEL["level.tmx"].replace("</map>", sky);
  const { at } = project({ ...TILED_LEVEL, "level.tmx": level, "sky.png": png(picture("b")) });
  const { files } = await (await fetch(new URL("input.json", await play(at, "level.tmx")))).json();
  expect(files.map(({ name }) => name)).toEqual(["level.tmx", "t.png", "sky.png"]);
});

test("opens an example, and refuses an input that is not there", async () => {
  const { at, run } = project();
  expect(await play(at, "example:Pipes")).toMatch(/\/#example=pipes$/);
  expect(run("play missing.png")).toMatchObject({ status: 2, stderr: expect.stringContaining("no such file") });
  expect(run("play example:nothing")).toMatchObject({ status: 2, stderr: expect.stringContaining("pipes") });
});
