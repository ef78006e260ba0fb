import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { solve, toImage } from "tilewave";
import { readClassicSamples, readDraft, readJob, writeClassicText } from "tilewave/formats";
import { load } from "tilewave/node";
import { describe, expect, test } from "vitest";
import { CLASSIC, PIPES_XML } from "../support/classic.js";
import { CORPUS, fileOf, memoryFiles, pairsOf, picture, png, SAVED_FORMS, textOf } from "../support/files.js";

const PATH = "tilesets/Pipes.xml";
const read = async (xml, options, more) =>
  (await readJob(PATH, memoryFiles({ ...CLASSIC, [PATH]: xml, ...more }), options)).model;
const rowOf = (tiles) => ({
  width: tiles.length,
  height: 1,
  depth: 1,
  topology: "square",
  tiles,
  cells: Uint8Array.from(tiles.keys()),
});
const classicNames = (tiles) =>
  textOf(writeClassicText(rowOf(tiles)))
    .split(", ")
    .slice(0, -1);

describe("a tile set", () => {
  test("has the forms of each letter, with their weights", async () => {
    const { tiles, weights } = await read(PIPES_XML);
    expect(tiles.map(({ name }, index) => `${name} ${weights[index]}`)).toEqual([
      "empty 2.5",
      "line 1",
      "line 1",
      ...Array(4).fill("corner 0.5"),
    ]);
  });

  test("turns its rules with its pictures, so that pipes join", async () => {
    const { width, height, data } = toImage(solve(await read(PIPES_XML), { width: 12, height: 12, seed: 3 }).map);
    const red = (x, y) => data[4 * (x + y * width)];
    expect(data.includes(0)).toBe(true);
    for (let along = 0; along < width; along++) {
      for (let seam = 3; seam < height; seam += 3) {
        expect([red(seam, along), red(along, seam)]).toEqual([red(seam - 1, along), red(along, seam - 1)]);
      }
    }
  });

  test("numbers forms anticlockwise, and mirrors them from 4 on", async () => {
    const xml = `<set><tiles><tile name="f" symmetry="F"/></tiles><neighbors><neighbor left="f 1" right="f 6"/></neighbors></set>`;
    const model = await read(xml, {}, { "tilesets/Pipes/f.png": png(picture("rg", "bk")) });
    const form = (index) => model.tiles[classicNames(model.tiles).indexOf(`f ${index}`)];
    expect(form(1).image).toEqual(picture("gk", "rb"));
    expect(form(4).image).toEqual(picture("gr", "kb"));
    expect(form(5).image).toEqual(picture("kg", "br"));
    expect(pairsOf(model)).toContain("f/270 east f/180f");
  });

  test.each(["I", "\\", "D"])("turns a tile of symmetry %s anticlockwise too", async (letter) => {
    const xml = `<set><tiles><tile name="f" symmetry="${letter}"/></tiles><neighbors><neighbor left="f 1" right="f"/></neighbors></set>`;
    const model = await read(xml, {}, { "tilesets/Pipes/f.png": png(picture("rg", "bk")) });
    expect(classicNames(model.tiles)).toEqual(["f 0", "f 1"]);
    expect(model.tiles[1]).toMatchObject({ rotation: 270, image: picture("gk", "rb") });
    expect(pairsOf(model)).toContain("f/270 east f");
    const { map } = await readDraft("a.csv", memoryFiles({ "a.csv": "f@90,f@270" }), model);
    expect(map.tiles).toEqual([model.tiles[1]]);
  });

  test("asks for every picture before it refuses, and can do without them", async () => {
    const [files, asked] = [memoryFiles({ [PATH]: PIPES_XML }), []];
    const image = (path) => (asked.push(path), files.image(path));
    await expect(readJob(PATH, { ...files, image })).rejects.toThrow(/:3: tilesets.Pipes.empty.png: .*images: false/);
    expect(asked).toHaveLength(3);
    expect(pairsOf(await read(PIPES_XML, { images: false }))).toEqual(pairsOf(await read(PIPES_XML)));
    const { tiles } = await read(PIPES_XML, { images: false }, { "tilesets/Pipes/line.png": "" });
    expect(tiles.map(({ image }) => image)).toEqual(Array(7).fill(undefined));
  });

  test("takes a picture for each form where it is unique", async () => {
    const xml = `<set unique="True"><tiles><tile name="t" symmetry="T"/></tiles><neighbors><neighbor left="t" right="t"/></neighbors></set>`;
    const pictures = Object.fromEntries(
      [..."rgbk"].map((color, index) => [`tilesets/Pipes/t ${index}.png`, png(picture(color))]),
    );
    const { tiles } = await read(xml, {}, pictures);
    classicNames(tiles).forEach((name, index) => expect(tiles[index].image).toEqual(picture("rgbk"[name.at(-1)])));
  });

  test("keeps to a subset, and needs no pictures outside it", async () => {
    const { tiles } = await read(PIPES_XML, { subset: "no corners" }, { "tilesets/Pipes/corner.png": "" });
    expect(classicNames(tiles)).toEqual(["empty 0", "line 0", "line 1"]);
  });

  test.each([
    ...Object.entries(SAVED_FORMS),
    ["decimal commas, as Unity writes them", (xml) => xml.replaceAll(".5", ",5")],
    ["keywords in capitals", (xml) => xml.replace(/<\/?\w+|\w+=/g, (word) => word.toUpperCase()).replace('"L"', '"l"')],
    ["spaces in values", (xml) => xml.replace(/="([^"]*)"/g, (_, value) => ` = " ${value.replace(" 1", "  1")} "`)],
  ])("reads the same with %s", async (_, change) =>
    expect(await read(change(PIPES_XML))).toEqual(await read(PIPES_XML)),
  );

  test("keeps odd names", async () => {
    const xml = `<set><tiles><tile name="__proto__"/><tile name="&amp;雪 2"/></tiles><neighbors><neighbor left="__proto__" right="&amp;雪 2"/></neighbors></set>`;
    const model = await read(
      xml,
      {},
      { "tilesets/Pipes/__proto__.png": png(picture("r")), "tilesets/Pipes/&雪 2.png": png(picture("g")) },
    );
    expect(pairsOf(model)).toContain("__proto__ east &雪 2");
  });

  test.each([
    ['right="empty"', 'right="void"', ':8: "right" names the tile "void", which is not in <tiles>'],
    ["line 1", "line 9", ':10: the orientation in "line 9" must be from 0 to 7'],
    ['"I"', '"Q"', ':4: "symmetry" of <tile> must be one of'],
    ['"2.5"', '"-1"', ':3: the weight of tile "empty" must be at least 0'],
    ['"2.5"', '"2,500"', ':3: "weight" of <tile> must be a number'],
    ['name="line"', 'name="empty"', ':4: the tile "empty" is defined twice'],
    ["<neighbor l", "<neighbour l", ":8: expected <neighbor> in <neighbors>, not <neighbour>"],
    ["</tiles>", "</tile>", ":6: malformed XML"],
    ["</tiles>", '<tile name="lost"/></tiles>', ":6: tilesets/Pipes/lost.png: there is no such file"],
  ])("refuses %s as %s, with the line", async (from, to, message) => {
    await expect(read(PIPES_XML.replace(from, to))).rejects.toThrow(PATH + message);
  });

  test("refuses an unknown subset, pictures of two sizes and options for samples", async () => {
    await expect(read(PIPES_XML, { subset: "All" })).rejects.toThrow('no subset "All"; the subsets are "No corners"');
    await expect(read(PIPES_XML, {}, { "tilesets/Pipes/line.png": png(picture("r")) })).rejects.toThrow(
      /"line" is 1×1/,
    );
    await expect(read(PIPES_XML, { n: 2 })).rejects.toThrow('the option "n" does not apply to a classic tile set');
  });

  test.skipIf(!CORPUS)("allows each pair that a file of the corpus lists", async () => {
    const folder = join(CORPUS, "classic/tilesets");
    const paths = readdirSync(folder).flatMap((name) => (name.endsWith(".xml") ? join(folder, name) : []));
    expect(paths).toHaveLength(7);
    for (const path of paths) {
      const { tiles, rules, topology } = await load(path);
      const { classOf, starts, allowed } = rules[topology.sides.indexOf("east")];
      const names = classicNames(tiles);
      const indexOf = (reference) => names.indexOf(reference.includes(" ") ? reference : `${reference} 0`);
      const listed = Array.from(readFileSync(path, "utf8").matchAll(/left="(.+?)" right="(.+?)"/g), (match) =>
        match.slice(1).map(indexOf),
      );
      const known = listed.filter((pair) => !pair.includes(-1));
      expect(known.length).toBeGreaterThan(listed.length / 2);
      for (const [left, right] of known)
        expect(allowed.subarray(starts[classOf[left]], starts[classOf[left] + 1])).toContain(right);
    }
  });
});

describe("samples.xml", () => {
  const entries = (body) => readClassicSamples(fileOf("in/samples.xml", `<samples>\n${body}</samples>`));

  test("has the defaults of the classic program", () => {
    const common = { periodic: false, order: "auto", screenshots: 2, blackBackground: false, textOutput: false };
    expect(entries('<overlapping name="A"/>\n<simpletiled name="B"/>')).toEqual([
      {
        ...common,
        name: "A",
        place: "in/samples.xml:2",
        path: "in/samples/A.png",
        width: 48,
        height: 48,
        modelOptions: { n: 3, symmetry: 8, periodicInput: true, ground: false },
      },
      {
        ...common,
        name: "B",
        place: "in/samples.xml:3",
        path: "in/tilesets/B.xml",
        width: 24,
        height: 24,
        modelOptions: {},
      },
    ]);
  });

  test("reads every attribute", () => {
    const [sample, tiles] = entries(`
      <overlapping name="A" N="2" symmetry="1" periodicInput="False" ground="True" size="9" height="5" heuristic="MRV" seed="4" limit="7"/>
      <simpletiled name="B" subset="S" width="3" periodic="True" heuristic="scanline" screenshots="1" blackBackground="True" textOutput="True"/>`);
    expect(sample).toMatchObject({ width: 9, height: 5, order: "fewest", seed: 4, limit: 7 });
    expect(sample.modelOptions).toEqual({ n: 2, symmetry: 1, periodicInput: false, ground: true });
    expect(tiles).toMatchObject({
      width: 3,
      height: 24,
      periodic: true,
      order: "scanline",
      screenshots: 1,
      modelOptions: { subset: "S" },
    });
    expect(tiles).toMatchObject({ blackBackground: true, textOutput: true });
  });

  test("keeps the entries beside a broken one", () => {
    const [broken, good] = entries('<overlapping name="A" N="three"/><overlapping name="B" ground="-4"/>');
    expect(broken.error.message).toMatch(/^in\/samples.xml:2: "N" of <overlapping> must be a whole number/);
    expect(good.modelOptions.ground).toBe(true);
  });
});

test.each(["perodic", "peroidic", "periodicc", "Periodik"])(
  "the attribute %s is a slip, and not another program's",
  (name) => {
    const xml = `<samples><overlapping name="a" ${name}="True"/><overlapping name="a" author="me"/></samples>`;
    const [first, second] = readClassicSamples(fileOf("samples.xml", xml));
    expect(first.error.message).toBe(
      `samples.xml:1: <overlapping> has no attribute "${name}"; did you mean "periodic"?`,
    );
    expect(second).not.toHaveProperty("error");
  },
);

test("a misspelt attribute of a tile is refused", async () => {
  await expect(read(PIPES_XML.replace("symmetry", "symetry"))).rejects.toThrow(/Pipes.xml:4: .* mean "symmetry"/);
});
