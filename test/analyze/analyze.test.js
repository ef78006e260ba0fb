import { describe, expect, test } from "vitest";
import { adjacentModel, analyze, overlappingModel, tiledModel } from "tilewave";
import { examples } from "tilewave/gallery";
import { expectRefusal } from "../model/helpers.js";

const around = (north, east, south, west) => ({ sockets: { north, east, south, west } });
const grass = { sockets: "grass" };
const findingsBy = (model, options) =>
  Object.fromEntries(analyze(model, options).findings.map((finding) => [finding.name, finding]));

describe("groups that cannot meet", () => {
  const meadow = { grass, flowers: grass, stone: grass };
  const groupsOf = (model) => analyze(model).findings.flatMap(({ group }) => (group ? [group] : []));

  test.each(["square", "hex", "eight", "cube"])("a misspelt socket cuts a %s tile off", (topology) => {
    const { findings, messages } = analyze(tiledModel({ topology, tiles: { well: { sockets: "gras" }, ...meadow } }));
    const message =
      '"well" cannot meet "grass", "flowers" and "stone": no tile joins the two groups, so a large map is made of only one';
    const form = { name: "well", rotation: 0, flipped: false };
    expect(findings).toEqual([{ ...form, appears: "apart", emptySides: [], edges: [], group: ["well"], message }]);
    expect(messages[0]).toBe(message);
  });

  test("each group but the largest has one finding, until a tile joins it", () => {
    const tiles = { ...meadow, sea: { sockets: "sea" }, reef: { sockets: "sea" }, lava: { sockets: "lava" } };
    expect(groupsOf(tiledModel({ tiles }))).toEqual([["sea", "reef"], ["lava"]]);
    const shore = around("grass", "shore", "sea", "shore");
    expect(groupsOf(tiledModel({ tiles: { ...tiles, shore } }))).toEqual([["lava"]]);
  });

  test("a tile that cannot appear joins nothing", () => {
    const tiles = { ...meadow, sea: { sockets: "sea" }, shore: around("grass", "shore", "sea", "shor") };
    expect(groupsOf(tiledModel({ tiles }))).toEqual([["sea"]]);
  });

  test("samples that share no tile are apart", () => {
    const samples = [
      ["....", ".ab.", "....", "...."],
      ["~~~~", "~o~~", "~~~~", "~~~~"],
    ];
    for (const model of [adjacentModel({ samples }), overlappingModel({ samples }, { n: 2 })])
      expect(groupsOf(model)).toEqual([["~", "o"]]);
  });

  test("forms of one tile that only avoid each other are no fault", () => {
    const tiles = { plank: { ...around("end", "side", "end", "side"), symmetry: "I" } };
    expect(tiledModel({ tiles }).tiles).toHaveLength(2);
    expect(analyze(tiledModel({ tiles })).findings).toEqual([]);
  });
});

describe("tiles", () => {
  test("sound rules have no findings", () => {
    for (const example of Object.values(examples).filter(
      (each) => each !== examples.hamlet && each !== examples.overworld,
    ))
      expect(analyze(example.model())).toMatchObject({ findings: [], plane: { fillable: "yes" } });
  });

  test("tiles that are laid only on request are found to be so", () => {
    const { findings, plane } = analyze(examples.overworld.model());
    expect([...new Set(findings.map(({ appears }) => appears)), plane.fillable]).toEqual(["where-forced", "yes"]);
  });

  test("a level of voxels has no findings but for its ground", () => {
    const { findings, plane, messages } = analyze(examples.hamlet.model());
    expect(findings.map(({ name }) => name).sort()).toEqual(["flowers", "grass", "path", "sand"]);
    for (const message of messages.slice(0, -1)) expect(message).toContain("only in the lowest layer");
    expect(plane.fillable).toBe("yes");
  });

  test("a tile that no rule mentions never appears, whatever its name", () => {
    for (const name of ["well", "__proto__", '<b>&"', "雪"]) {
      const rules = ["east", "south"].map((side) => ["grass", "grass", side]);
      expect(analyze(tiledModel({ tiles: ["grass", name], rules })).messages).toEqual([
        `"${name}" can never appear in a large map: it has no neighbour on any side`,
        "the rules can fill an endless plane: a 1×1 map repeats",
      ]);
    }
  });

  test("an empty side holds a tile against that edge, and what depends on it near there", () => {
    const tiles = {
      grass,
      peak: around("typo", "grass", "rock", "grass"),
      slope: around("rock", "grass", "grass", "grass"),
    };
    const { peak, slope } = findingsBy(tiledModel({ tiles }));
    expect(peak).toEqual({
      name: "peak",
      rotation: 0,
      flipped: false,
      appears: "near-edge",
      emptySides: ["north"],
      edges: [["north"]],
      message: '"peak" can appear only near the north edge: it has no neighbour on its north side',
    });
    expect(slope).toMatchObject({ appears: "near-edge", emptySides: [], edges: [["north"]] });
    expect(slope.message).toContain('its north side allows only "peak"');
  });

  test("two empty sides leave a corner, or nothing if they face each other", () => {
    const tiles = { grass, tower: around("grass", "a", "b", "grass"), gate: around("grass", "c", "grass", "d") };
    expect(analyze(tiledModel({ tiles })).messages.slice(0, -1)).toEqual([
      '"gate" can never appear in a large map: it has no neighbour on its east or west side',
      '"tower" can appear only near the southeast corner: it has no neighbour on its east or south side',
    ]);
  });

  test("a tile whose neighbours do not fit each other is found", () => {
    // Two shores leave the bend, and the land between them has no tile.
    const tiles = {
      sea: { sockets: "sea" },
      bend: around("sea", "a", "b", "sea"),
      northShore: around("sea", "a", "c", "a"),
      westShore: around("b", "d", "b", "sea"),
      underNorth: around("c", "sea", "sea", "sea"),
      besideWest: around("sea", "sea", "sea", "d"),
    };
    const { bend, ...others } = findingsBy(tiledModel({ tiles }));
    expect(bend).toMatchObject({ appears: "near-edge", emptySides: [], edges: [["east"], ["south"]] });
    expect(bend.message).toContain("the tiles that may lie around it do not fit each other");
    expect(others).toEqual({});
  });

  test("turned forms each have a finding, and share a message", () => {
    const { findings, messages } = analyze(
      tiledModel({ tiles: { grass, pier: { rotate: true, ...around("sea>", "grass", "grass", "grass") } } }),
    );
    expect(findings.map(({ rotation, emptySides }) => `${rotation} ${emptySides}`)).toEqual([
      "0 north",
      "90 east",
      "180 south",
      "270 west",
    ]);
    expect(messages).toEqual([expect.stringContaining("likewise 3 more of its forms"), expect.any(String)]);
  });

  test("a weight of 0 is noted", () => {
    expect(findingsBy(tiledModel({ tiles: { grass, gold: { ...grass, weight: 0 } } })).gold.appears).toBe(
      "where-forced",
    );
  });

  test("learned models are described by their tiles", () => {
    const sample = ["^^^^", "....", "....", "....", "...."];
    for (const model of [adjacentModel(sample), overlappingModel(sample, { periodicInput: false, symmetry: 1 })]) {
      expect(analyze(model).findings).toMatchObject([{ name: "^", emptySides: ["north"], edges: [["north"]] }]);
    }
  });

  test("a volume is judged at a depth", () => {
    const storey = (down, up) => ({ sockets: { ...around(0, 0, 0, 0).sockets, down, up } });
    const tiles = { soil: storey("rock", "soil"), wall: storey("soil", "wall"), roof: storey("wall", "sky") };
    const model = tiledModel({ topology: "cube", tiles });
    expect(analyze(model, { depth: 3 }).messages).toEqual([
      '"soil" can appear only in the lowest layer: it has no neighbour on its down side',
      '"roof" can appear only in the highest layer: it has no neighbour on its up side',
      "the rules can fill an endless plane of depth 3: a 1×1 map repeats",
    ]);
    expect(analyze(model).plane.fillable).toBe("no");
    expect(findingsBy(model).wall.appears).toBe("never");
  });

  test("a volume that is thinner than its windows is judged by what it shows", () => {
    const layers = ["a", "b", "c"].map((name) => Array(3).fill(Array(3).fill(name)));
    const model = overlappingModel(layers, { ground: true, periodicInput: false });
    expect(analyze(model, { depth: 2 })).toMatchObject({
      findings: [{ name: "c", appears: "never" }],
      plane: { fillable: "yes" },
    });
  });

  test("a graph has empty sides, but no edges and no plane", () => {
    const topology = { sides: { after: "before" } };
    const model = tiledModel({ topology, tiles: ["start", "end", "lost"], rules: [["start", "end", "after"]] });
    expect(analyze(model)).toMatchObject({
      findings: [
        { name: "lost", appears: "never" },
        { name: "start", appears: "on-some-nodes", emptySides: ["before"] },
        { name: "end", appears: "on-some-nodes", emptySides: ["after"] },
      ],
      plane: { fillable: "unknown" },
    });
  });
});

describe("the plane", () => {
  /** Tiles that count along x and along y, so that nothing shorter repeats. */
  function counters(width, height) {
    const tile = (x, y) => around(`${x} ${y}`, `${(x + 1) % width} ${y}`, `${x} ${(y + 1) % height}`, `${x} ${y}`);
    const tiles = Array.from({ length: width * height }, (_, i) => [`t${i}`, tile(i % width, Math.floor(i / width))]);
    return tiledModel({ tiles: Object.fromEntries(tiles) });
  }

  test.each([
    [2, 2],
    [5, 3],
    [13, 11],
  ])("has the period %i×%i", (width, height) => {
    expect(analyze(counters(width, height)).plane).toMatchObject({ fillable: "yes", period: { width, height } });
  });

  test("is unknown where the period is past the search", () => {
    expect(analyze(counters(37, 1))).toMatchObject({ findings: [], plane: { fillable: "unknown" } });
  });

  test("cannot be filled with two colours where diagonals must differ too", () => {
    const sides = ["east", "south", "southeast", "southwest"];
    const rules = sides.flatMap((side) => [
      ["a", "b", side],
      ["b", "a", side],
    ]);
    expect(analyze(tiledModel({ topology: "eight", tiles: ["a", "b"], rules })).plane.fillable).toBe("no");
  });

  test("must be filled without the ground", () => {
    const hill = ["1111", "2222", "3333", "####"];
    expect(analyze(overlappingModel(hill, { n: 2, symmetry: 1 })).plane.fillable).toBe("yes");
    expect(analyze(overlappingModel(hill, { n: 2, symmetry: 1, ground: true })).plane.fillable).toBe("no");
  });
});

test("bad input is refused", () => {
  const flat = tiledModel({ tiles: { grass } });
  expectRefusal(() => analyze({ tiles: {} }), "model must come from");
  expectRefusal(() => analyze(flat, { deep: 2 }), 'unknown key "deep"');
  expectRefusal(() => analyze(flat, { depth: 2 }), "the model is flat");
  expectRefusal(() => analyze(flat, { depth: 0 }), "from 1 to 64");
});
