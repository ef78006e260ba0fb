import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { tiledModel } from "tilewave";
import { copies, drawing, expectRefusal, expectWellFormed, label, neighbours, pairs, rowsOf } from "./helpers.js";

/** A picture with the symmetry of each letter, and no more. */
const SHAPES = {
  X: [".#.", "###", ".#."],
  I: [".#.", ".#.", ".#."],
  L: [".#.", ".##", "..."],
  T: ["...", "###", ".#."],
  "\\": ["#..", ".#.", "..#"],
  F: [".##", "##.", ".#."],
};

describe("rules", () => {
  test("a triple holds from both ends, and nowhere else", () => {
    const model = tiledModel({
      tiles: { grass: { weight: 8 }, road: {} },
      rules: [
        ["grass", "road", "south"],
        ["grass", "road", "south"],
      ],
    });
    expect(model.topology.sides.map((side) => pairs(model, side))).toEqual([["road grass"], [], ["grass road"], []]);
    expect([...model.weights]).toEqual([8, 1]);
  });

  test("a side without a list is derived from the others", () => {
    const model = tiledModel({
      tiles: { a: { neighbors: { east: ["b", "c"] } }, b: { neighbors: { west: ["a"] } }, c: {} },
    });
    expect(pairs(model, "west")).toEqual(["b a", "c a"]);
  });

  test("lists that disagree are an error that names both tiles", () => {
    const tiles = { a: { neighbors: { east: ["b"] } }, b: { neighbors: { west: [] } } };
    expectRefusal(() => tiledModel({ tiles }), /"a" lists "b".*west list of "b" lacks "a"/);
  });

  test("triples, sockets and exclusions combine", () => {
    const names = [..."abcde"];
    const [name, side] = [fc.constantFrom(...names), fc.constantFrom("north", "east", "south", "west")];
    const some = fc.array(fc.constantFrom("x", 1, "y<", "y>"), { maxLength: 2 });
    const tile = fc.record({ sockets: fc.record({ north: some, east: some, south: some, west: some }) });
    const tilesets = fc.record(Object.fromEntries(names.map((key) => [key, tile])));
    const triple = fc.tuple(name, name, side);
    fc.assert(
      fc.property(
        tilesets,
        fc.array(triple),
        fc.array(fc.oneof(triple, fc.tuple(name, name))),
        (tiles, rules, exclude) => {
          const model = tiledModel({ tiles, rules, exclude });
          for (const [to, back] of [
            ["east", "west"],
            ["south", "north"],
          ]) {
            const says = (list, a, b) =>
              list.some(
                ([p, q, s]) => (p === a && q === b && (s ?? to) === to) || (p === b && q === a && (s ?? back) === back),
              );
            const fits = (a, b) =>
              tiles[a].sockets[to].some((socket) =>
                tiles[b].sockets[back].includes({ "y<": "y>", "y>": "y<" }[socket] ?? socket),
              );
            const expected = names.flatMap((a) =>
              names.filter((b) => (fits(a, b) || says(rules, a, b)) && !says(exclude, a, b)).map((b) => `${a} ${b}`),
            );
            expect(pairs(model, to)).toEqual(expected);
          }
          expectWellFormed(model);
        },
      ),
      { seed: 1 },
    );
  });

  test("a subset drops the other tiles and their rules", () => {
    const options = {
      tiles: ["a", "b", "c"],
      rules: [
        ["a", "b", "east"],
        ["b", "c", "east"],
      ],
      subsets: { late: ["c", "b"] },
    };
    const model = tiledModel({ ...options, subset: "late" });
    expect(model.tiles.map(label)).toEqual(["b", "c"]);
    expect(pairs(model, "east")).toEqual(["b c"]);
    expect(tiledModel({ ...options, subset: ["b", "c"] })).toEqual(model);
  });

  test("awkward names stay as they are", () => {
    const names = ["__proto__", "=1+1", '<b>&"', "雪"];
    const tiles = Object.fromEntries(names.map((name) => [name, { neighbors: { east: [name] } }]));
    expect(pairs(tiledModel({ tiles }), "east")).toEqual(names.map((name) => `${name} ${name}`).sort());
    expectRefusal(() => tiledModel({ tiles, rules: [["toString", "雪", "east"]] }), /"toString"/);
  });

  test("thousands of tiles with one socket share one list, up to a limit", () => {
    const tiles = (length, tile) => Object.fromEntries(Array.from({ length }, (_, i) => [`t${i}`, tile]));
    expect(tiledModel({ tiles: tiles(5000, { sockets: 0 }) }).rules.map(({ allowed }) => allowed.length)).toEqual(
      Array(4).fill(5000),
    );
    expectRefusal(() => tiledModel({ tiles: tiles(8192, { symmetry: "F" }) }), /more than 65535 tiles/, "too-large");
  });
});

describe("turns and flips", () => {
  test.each([
    [{}, "a"],
    [{ flip: true }, "a a@0f"],
    [{ rotate: true }, "a a@90 a@180 a@270"],
    [{ rotate: true, flip: true }, "a a@90 a@180 a@270 a@0f a@90f a@180f a@270f"],
    [{ symmetry: "I" }, "a a@90"],
  ])("%j has the forms %s, each with the tile's weight", (tile, forms) => {
    const model = tiledModel({ tiles: { a: { ...tile, weight: 3 } } });
    expect(model.tiles.map(label).join(" ")).toBe(forms);
    expect(new Set(model.weights)).toEqual(new Set([3]));
  });

  test("a rule between lettered tiles holds in just the eight copies of its picture", () => {
    const form = fc.record({ letter: fc.constantFrom(...Object.keys(SHAPES)), copy: fc.nat(7) });
    fc.assert(
      fc.property(form, form, (left, right) => {
        const ref = (name, { copy }) => ({
          name,
          rotation: (copy % 2 ? 90 : -90) * (copy >> 1),
          flipped: copy % 2 === 1,
        });
        const marked = ({ letter }, mark) => SHAPES[letter].map((row) => row.replaceAll("#", mark));
        const tiles = {
          a: { symmetry: left.letter, image: drawing(marked(left, "a")) },
          b: { symmetry: right.letter, image: drawing(marked(right, "b")) },
        };
        const model = tiledModel({ tiles, rules: [[ref("a", left), ref("b", right), "east"]] });
        const beside = (a, b) => a.map((row, y) => row + b[y]);
        const pictures = model.tiles.map(({ image }) => rowsOf(image));
        expect(new Set(pictures.map(String))).toEqual(
          new Set([...copies(marked(left, "a")), ...copies(marked(right, "b"))].map(String)),
        );
        expect(new Set(pictures.map(String)).size).toBe(pictures.length);
        const allowed = pictures.flatMap((a, i) => [
          ...neighbours(model, i, "east").map((b) => beside(a, pictures[b])),
          ...neighbours(model, i, "south").map((b) => [...a, ...pictures[b]]),
        ]);
        const written = beside(copies(marked(left, "a"))[left.copy], copies(marked(right, "b"))[right.copy]);
        expect(new Set(allowed.map(String))).toEqual(new Set(copies(written).map(String)));
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test("a plain tile goes along with a neighbour that turns, unless it says not to", () => {
    const model = (grass) => tiledModel({ tiles: { end: { rotate: true }, grass }, rules: [["end", "grass", "east"]] });
    expect(pairs(model({}), "south")).toEqual(["end@90 grass", "grass end@270"]);
    expect(pairs(model({ rotate: false }), "south")).toEqual([]);
  });

  test("neighbour lists turn with their tile", () => {
    const model = tiledModel({
      tiles: { road: { symmetry: "I", neighbors: { east: ["road"], north: ["grass"] } }, grass: {} },
    });
    expect(pairs(model, "east")).toEqual(["grass road@90", "road road", "road@90 grass"]);
  });

  test("a form may have its own image, weight, colour and data", () => {
    const variants = [{ rotation: 270, image: drawing(["z"]), weight: 5, color: "#ABCDEF", data: 2 }];
    const model = tiledModel({
      tiles: { a: { symmetry: "I", image: drawing(["a"]), color: "#f008", data: 1, variants } },
    });
    expect(model.tiles.map(({ image, color, data }) => [...rowsOf(image), color, data])).toEqual([
      ["a", "#ff000088", 1],
      ["z", "#abcdefff", 2],
    ]);
    expect([...model.weights]).toEqual([1, 5]);
  });

  test("an asymmetric socket fits its mirror image, not its half-turned copy", () => {
    const east = (options) => pairs(tiledModel({ tiles: { a: { ...options, sockets: { east: "coast>" } } } }), "east");
    expect(east({ rotate: true })).toEqual([]);
    expect(east({ flip: true })).toEqual(["a a@0f"]);
  });

  test("a letter fills in the sockets that it makes alike", () => {
    const model = (sockets) => tiledModel({ tiles: { a: { symmetry: "L", sockets } } });
    expect(model({ north: "c>", south: "g" })).toEqual(model({ north: "c>", east: "c<", south: "g", west: "g" }));
  });

  test("an exclusion without a side covers every form", () => {
    const model = tiledModel({
      tiles: { a: { rotate: true, sockets: 0 }, b: { sockets: 0 } },
      exclude: [
        ["a", "a"],
        [{ name: "a", rotation: 90 }, "b"],
      ],
    });
    expect(pairs(model, "east").filter((pair) => pair[0] === "a")).toEqual(["a b", "a@180 b", "a@270 b"]);
  });

  test("edges match where the turned pictures are equal", () => {
    const tiles = {
      a: { rotate: true, flip: true, image: drawing(["..#", ".##", "..."]) },
      b: { symmetry: "L", image: drawing(SHAPES.L) },
    };
    const model = tiledModel({ tiles, matchEdges: true });
    const pictures = model.tiles.map(({ image }) => rowsOf(image));
    const those = (fits) => pictures.flatMap((b, i) => (fits(b) ? [i] : []));
    pictures.forEach((a, i) => {
      expect(neighbours(model, i, "east")).toEqual(those((b) => a.every((row, y) => row[2] === b[y][0])));
      expect(neighbours(model, i, "south")).toEqual(those((b) => a[2] === b[0]));
    });
  });
});

describe("topologies", () => {
  const turning = (topology, side, tile = { rotate: true }) =>
    tiledModel({ topology, tiles: { a: tile, b: {} }, rules: [["a", "b", side]] });

  test("cubes turn about the vertical", () => {
    expect(pairs(turning("cube", "up"), "up")).toEqual(["a b", "a@180 b", "a@270 b", "a@90 b"]);
  });

  test("a marked socket on top fits only a tile that lies the same way", () => {
    const model = (up, down) =>
      tiledModel({
        topology: "cube",
        tiles: { a: { symmetry: "I", sockets: { up } }, b: { rotate: true, sockets: { down } } },
      });
    expect(pairs(model("s>", "s<"), "up")).toEqual(["a b", "a b@180", "a@90 b@270", "a@90 b@90"]);
    expect(pairs(model("s", "s"), "up")).toHaveLength(8);
  });

  test("diagonal rules turn and flip", () => {
    expect(pairs(turning("eight", "northeast"), "southeast")).toEqual(["a@90 b", "b a@270"]);
    expect(pairs(turning("eight", "northeast", { flip: true }), "northwest")).toEqual(["a@0f b"]);
  });

  test("hexagons have six turns", () => {
    expect(pairs(turning("hex", "east"), "southeast")).toEqual(["a@60 b", "b a@240"]);
    expect([..."XITF"].map((symmetry) => turning("hex", "east", { symmetry }).tiles.length - 1)).toEqual([1, 3, 6, 12]);
  });

  test("a graph has the sides that it is given", () => {
    const topology = { sides: { beside: "beside", after: "before" } };
    const model = tiledModel({
      topology,
      tiles: { a: { neighbors: { after: ["b"] } }, b: {} },
      rules: [["a", "b", "beside"]],
    });
    expect(["beside", "after", "before"].map((side) => pairs(model, side))).toEqual([["a b", "b a"], ["a b"], ["b a"]]);
    expectWellFormed(model);
  });
});

test.each([
  ...[-1, NaN, Infinity, "2", null].map((weight) => [{ tiles: { a: { weight } } }, /weight of tile "a"/]),
  [{ tiles: {} }, /at least one tile/],
  [{ tiles: undefined }, /tiles must be/],
  [{ tiles: { a: { wieght: 1 } } }, /tile "a" has the unknown key "wieght"/],
  [{ tiles: { a: { color: "red" } } }, /color of tile "a"/],
  [{ tiles: { a: { image: "a.png" } } }, /image of tile "a"/],
  [{ tiles: { a: { symmetry: "Q" } } }, /symmetry of tile "a"/],
  [{ tiles: { a: { symmetry: "L", rotate: true } } }, /leave out rotate and flip/],
  [{ tiles: { a: { symmetry: "L" } }, topology: "hex" }, /tile "a".*hexagon/],
  [{ tiles: { a: { symmetry: "X", sockets: { north: 1, east: 2 } } } }, /sockets of tile "a" lack the symmetry "X"/],
  [{ tiles: { a: { sockets: { up: 1 } } } }, /unknown key "up"/],
  [{ tiles: { a: { neighbors: { east: "a" } } } }, /"east" in the neighbors of tile "a" must be an array/],
  [{ tiles: { a: { symmetry: "I", variants: [{}, { rotation: 180 }] } } }, /the same form/],
  [{ tiles: { a: { rotate: true } }, topology: { sides: { x: "x" } } }, /cannot turn or flip on a graph/],
  [{ rules: [["a", "b", "east"]] }, /"b", which is not in tiles/],
  [{ rules: [["a", "a", "right"]] }, /"north", "east", "south", "west", not "right"/],
  [{ rules: [["a", "a"]] }, /rules\[0\]/],
  [{ rules: [["a", { name: "a", rotation: 90 }, "east"]] }, /needs tile "a" turned 90°/],
  [{ rules: [["a", { name: "a", rotation: 1 }, "east"]] }, /multiple of 90/],
  [{ subset: "small", subsets: { large: ["a"] } }, /"large", not "small"/],
  [{ matchEdges: true }, /"a" has none/],
  [{ topology: { sides: { a: "b", c: "b" } } }, /"b" two opposites/],
])("bad options are refused: %#", (options, message) =>
  expectRefusal(() => tiledModel({ tiles: ["a"], ...options }), message),
);
