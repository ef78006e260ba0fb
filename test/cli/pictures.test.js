import { existsSync, readFileSync, rmSync } from "node:fs";
import { toImage } from "tilewave";
import { voxelMap } from "tilewave/formats";
import { loadImage, loadMap } from "tilewave/node";
import { describe, expect, test } from "vitest";
import { level, textOfProject } from "../formats/ldtk-fixtures.js";
import { namesOf, picture, png, samePicture } from "../support/files.js";
import { project } from "./run.js";

const copyOf = (folder, ...names) =>
  project(
    Object.fromEntries(names.map((name) => [name, readFileSync(new URL(`inputs/${folder}/${name}`, import.meta.url))])),
  );

describe("a tile set whose picture cannot be read", () => {
  const withGif = () => copyOf("gif-tileset", "in.tmx", "t.gif");

  test("gives the outputs that draw nothing", async () => {
    const { at, run } = withGif();
    expect(run("generate in.tmx --seed 1 -o out.tmx -o out.tmj -o out.csv")).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^solved/),
    });
    expect(readFileSync(at("out.tmx"), "utf8")).toContain('<image source="t.gif"');
    const names = namesOf(await loadMap(at("out.csv")));
    expect(new Set(names.flat())).toEqual(new Set(["t:0", "t:1"]));
    for (const name of ["out.tmx", "out.tmj"])
      expect(namesOf(await loadMap(at(name), { images: false }))).toEqual(names);
  });

  test("gives another editor's file in plain colours, with a warning", () => {
    expect(withGif().run("generate in.tmx --seed 1 -o out.ldtk")).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^warning: going on without pictures: .*t.gif: this is not a PNG/),
    });
  });

  test("may be missing, and can be checked", () => {
    const { at, run } = withGif();
    rmSync(at("t.gif"));
    expect(run("generate in.tmx -s 2x1 --ban t:1 --format csv").stdout).toBe("t:0,t:0\n");
    expect(run("check in.tmx").stdout).toContain("2 tiles");
  });

  test.each(["-o out.png", "-o out.json", "--symmetry 2"])("is an error with %s, which needs it", (more) => {
    const { at, run } = withGif();
    expect(run(`generate in.tmx -o out.tmx ${more}`)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/not a PNG.*--no-images/),
    });
    expect(existsSync(at("out.tmx"))).toBe(false);
  });

  test("does not hide another mistake", () => {
    expect(withGif().run("generate in.tmx --tag wet=pond").stderr).toContain('unknown tile "pond"');
  });

  test("still gives an LDtk project with its auto tiles", () => {
    const { at, run } = project({ "p.ldtk": textOfProject([level("A", ["#~"])]) });
    expect(run("generate p.ldtk -s 2x1 -o out.ldtk").status).toBe(0);
    expect(readFileSync(at("out.ldtk"), "utf8")).toContain('"px":[4,0]');
    expect(run("generate p.ldtk -s 2x1 -o out.png").stderr).toContain("t.png: cannot read");
  });
});

test("a TMJ map gets the size of a picture that the sample leaves out", () => {
  const { at, run } = project({
    "in.tmx": `<map orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">
      <tileset firstgid="1" name="t" tilewidth="1" tileheight="1"><image source="t.png"/></tileset>
      <layer width="2" height="1"><data encoding="csv">1,2</data></layer></map>`,
    "t.png": png(picture("rg")),
  });
  run("generate in.tmx -s 2x1 -o out.tmj");
  expect(JSON.parse(readFileSync(at("out.tmj"))).tilesets).toMatchObject([{ imagewidth: 2, imageheight: 1 }]);
});

test("the isometric picture of a voxel kit shows the voxels of its .vox file", async () => {
  const { at, run } = copyOf("vox-kit", "void.vox", "rod.vox", "elbow.vox");
  const outputs = "-o out.png -o out.vox -o out.json";
  expect(
    run(`generate void.vox rod.vox elbow.vox -s 6x6x1 --seed 1 --view isometric --scale 2 ${outputs}`).status,
  ).toBe(0);
  const [drawn, look] = [await loadImage(at("out.png")), { view: "isometric", scale: 2 }];
  expect(drawn.data).toContain(255);
  expect(samePicture(drawn, toImage(await loadMap(at("out.vox")), look))).toBe(true);
  expect(samePicture(drawn, toImage(voxelMap(await loadMap(at("out.json"))), look))).toBe(true);
});

test.each(["source.png", "lossless.webp"])(
  "%s is matched with the tiles' art, though the output draws nothing",
  (name) => {
    const fixture = (file) => readFileSync(new URL(`../formats/fixtures/pictures/${file}`, import.meta.url));
    const { run } = project({
      "in.tmx": `<map orientation="orthogonal" width="1" height="1" tilewidth="24" tileheight="16">
      <tileset firstgid="1" name="t" tilewidth="24" tileheight="16"><image source="t.png"/></tileset>
      <layer width="1" height="1"><data encoding="csv">1</data></layer></map>`,
      "t.png": fixture("source.png"),
      [name]: fixture(name),
    });
    expect(JSON.parse(run(`generate in.tmx --fill ${name} --json`).stdout)).toMatchObject({ rows: [["t:0"]] });
  },
);
