import { readFileSync } from "node:fs";
import { learn, solve, toImage, verify } from "tilewave";
import { godotPainter, readDraft, readMap, writeGodotScene } from "tilewave/formats";
import { load, loadMap, save } from "tilewave/node";
import { describe, expect, test } from "vitest";
import {
  memoryFiles,
  namesOf,
  picture,
  png,
  samePicture,
  SAVED_FORMS,
  scratch,
  textOf,
  unpng,
} from "../support/files.js";
import {
  base64,
  bytes,
  cellsIn,
  drawn,
  FLIP_H,
  FLIP_V,
  gridLines,
  GRIDS,
  ints,
  layer,
  LEVEL,
  middleOf,
  open,
  PLAIN_TILES,
  projectWith,
  scene,
  tileSet,
  TRANSPOSE,
  withoutCells,
} from "./godot-fixtures.js";

const [R, G, B] = ["land:0:0", "land:1:0", "land:2:0"];
const SMALL = drawn(["01", "2."], -3, -1).reverse();
const SMALL_NAMES = [
  [R, G],
  [B, "empty"],
];
const MEADOW = ["00000000", "01100110", "01100110", "00000000", "00110000", "00110110", "00000110", "00000000"];
const sorted = (cells) => cells.map(String).sort();
const withoutUid = (text) => text.replace(' uid="uid://level"', "");
const solved = (model, options) => solve(model, { seed: 1, ...options }).map;

const tileMap = (lines) => `[node name="Map" type="TileMap" parent="."]\ntile_set = ExtResource("1_t")\n${lines}\n`;

const OTHER_NODES = `[node name="Sign [1]" type="Label" parent="." unique_id=7 groups=["a", "b"]]
text = "a \\"sign\\"; 雪
[node name=\\"Fake\\" type=\\"TileMapLayer\\"]
tile_map_data = 3"
"odd key" = Array[ExtResource("1_t")]([null, -inf, 1e-05, &"name", ^"path"])
; a comment
metadata/table = Dictionary[String, int]({
"a": 1
})
event = Object(InputEventKey,"device":-1,"script":null)
words = PackedStringArray("a)", "b")

[connection signal="ready" from="." to="." method="_on_ready"]
`;

describe("reading and writing back", () => {
  test.each([
    ["base64", scene([layer("Ground", SMALL), OTHER_NODES])],
    ["bytes", scene(layer("Ground", SMALL).replace(base64(SMALL), bytes(SMALL)), { format: 3 })],
    ["a TileMap", scene(tileMap(`format = 2\nlayer_0/tile_data = ${ints(SMALL)}`), { format: 3 })],
  ])("cells in %s", async (_, text) => {
    const project = open(text);
    const map = await project.map();
    expect(namesOf(map)).toEqual(SMALL_NAMES);
    expect(map.get(1, 0).data.godot.cells).toEqual([[0, 1, 0, 0]]);
    expect(await project.write(map)).toBe(text);

    // The cells come from the map: one goes, one changes and one is new, and the scene is no longer the same one.
    const changed = await project.write({ ...map, cells: Uint8Array.of(3, 0, 2, 1) });
    expect(cellsIn(changed)).toEqual([
      [
        [-3, 0, 0, 2, 0, 0],
        [-2, -1, 0, 0, 0, 0],
        [-2, 0, 0, 1, 0, 0],
      ],
    ]);
    expect(withoutCells(changed)).toBe(withoutCells(withoutUid(text)));
    expect(changed.includes('("AA')).toBe(text.includes('("AA'));
  });

  test.each(Object.entries(SAVED_FORMS))("a scene and a TileSet with %s", async (_, change) => {
    const text = change(scene([layer("Ground", SMALL), OTHER_NODES]));
    const project = open(text, { "art/set.tres": change(tileSet()) });
    const map = await project.map();
    expect(namesOf(map)).toEqual(SMALL_NAMES);
    expect(await project.write(map)).toBe(text.replace("\ufeff", ""));
  });

  test("a new level is valid, and differs from its scene only in its cells", async () => {
    const text = scene([layer("Ground", drawn(MEADOW, -4, 2)), OTHER_NODES]);
    const project = open(text);
    const model = await project.model();
    const map = solved(model, { width: 20, height: 12 });
    expect(verify(model, map)).toEqual([]);
    const written = await project.write(map);
    const rows = namesOf(map).map((row) => row.map((name) => name.split(":")[1]).join(""));
    expect(sorted(cellsIn(written)[0])).toEqual(sorted(drawn(rows, -4, 2)));
    expect(withoutCells(written)).toBe(withoutCells(withoutUid(text)));
  });

  test("layers are stacked by z_index, each with its own TileSet, and a moved one lies where it shows", async () => {
    const text = scene(
      [
        layer("Trees", drawn(["3"], -10, 0, 4), "z_index = 1", "Far").replace("1_t", "2_t"),
        layer("Ground", drawn(["00", "11"])),
        layer("Unused", []),
      ].toSpliced(0, 0, '[node name="Far" type="Node2D" parent="."]\nposition = Vector2(22, 2)\n'),
      { resources: '[ext_resource type="TileSet" path="res://trees.tres" id="2_t"]\n' },
    );
    const project = open(text, {
      "trees.tres": tileSet({ source: 4, tiles: `resource_name = "tree"\n${PLAIN_TILES}` }),
    });
    const map = await project.map();
    expect(namesOf(map)).toEqual([
      [R, R],
      [G, `${G}++tree:3:0`],
    ]);
    expect(map.get(1, 1).tags).toEqual(expect.arrayContaining(["Trees", "tree", "Trees/tree:3:0"]));
    expect(await project.write(map)).toBe(text);
    expect(namesOf(await project.map({ layers: ["Far"] }))).toEqual([["tree:3:0"]]);
  });

  test("layers on another grid, or that move, stay as they are with a warning", async () => {
    const sky = drawn(MEADOW);
    const project = open(
      scene([
        '[node name="Back" type="Parallax2D" parent="."]\n',
        layer("Sky", sky, "", "Back"),
        layer("Ground", SMALL),
        layer("Large", drawn(["1"]), "scale = Vector2(2, 2)"),
      ]),
    );
    const map = await project.map();
    expect(namesOf(map)).toEqual(SMALL_NAMES);
    expect(project.warnings).toEqual([expect.stringContaining('"Large", "Sky" do not lie on those of "Ground"')]);
    const [back, ground, large] = cellsIn(await project.write({ ...map, cells: new Uint8Array(4) }));
    expect([back, sorted(ground), large]).toEqual([sky, sorted(drawn(["00", "00"], -3, -1)), drawn(["1"])]);
  });

  test("a layer that is an instance has the TileSet of its scene, and a room with its own cells is left alone", async () => {
    const text = scene(
      [
        `[node name="Walls" parent="." instance=ExtResource("2")]\ntile_map_data = ${base64(SMALL)}\n`,
        '[node name="Room" parent="." instance=ExtResource("3")]\n',
        '[node name="Player" parent="." instance=ExtResource("4")]\n',
      ],
      {
        resources: ["walls", "room", "gone"]
          .map((name, nth) => `[ext_resource type="PackedScene" path="res://${name}.tscn" id="${nth + 2}"]\n`)
          .join(""),
      },
    );
    const asRoot = (node) => scene([]).replace(/\[node.*/s, node.replace(' parent="."', ""));
    const project = open(text, {
      "walls.tscn": asRoot(layer("Base", [])),
      "room.tscn": asRoot(layer("Room", drawn(MEADOW))),
    });
    const map = await project.map();
    expect(namesOf(map)).toEqual(SMALL_NAMES);
    expect(await project.write(map)).toBe(text);
  });

  test("an inherited scene has cells on the layers of its base", async () => {
    const text = `[gd_scene format=4]\n\n[ext_resource type="PackedScene" path="res://base.tscn" id="1"]\n
[node name="Two" instance=ExtResource("1")]\n\n[node name="Ground" parent="." index="0"]\ntile_map_data = ${base64(SMALL)}\n`;
    expect(namesOf(await open(text, { "base.tscn": scene(layer("Ground", [])) }).map())).toEqual(SMALL_NAMES);
  });

  test("scenes of a collection, alternatives and removed tiles keep their numbers", async () => {
    const cells = [
      [0, 0, 5, 0, 0, 2],
      [1, 0, 0, 1, 0, 7],
      [2, 0, 9, 300, 2, 0],
      [3, 0, 0, 3, 0, TRANSPOSE | FLIP_H],
    ];
    const set = tileSet({ tiles: `${PLAIN_TILES}\n1:0/7 = 7`, set: 'sources/5 = SubResource("things")' }).replace(
      "[resource]",
      `[ext_resource type="PackedScene" path="res://coin.tscn" id="2"]
[sub_resource type="TileSetScenesCollectionSource" id="things"]\nscenes/2/scene = ExtResource("2")\n[resource]`,
    );
    const text = scene(layer("Ground", cells));
    const project = open(text, { "art/set.tres": set });
    const map = await project.map();
    expect(namesOf(map)).toEqual([["coin", "land:1:0/7", "source#9:300:2", "land:3:0/90"]]);
    expect(await project.write(map)).toBe(text);
  });

  test("several scenes teach one model, though their layers and sources are numbered otherwise", async () => {
    const first = scene([layer("Ground", drawn(MEADOW)), layer("Trees", drawn(["3"]))]);
    const lake = drawn(
      MEADOW.map((row) => row.replaceAll("1", "2")),
      0,
      0,
      6,
    );
    const second = scene([layer("Trees", drawn(["3"], 0, 0, 6)), layer("Ground", lake)]).replace(
      "art/set",
      "art/other",
    );
    const project = open(first, { "second.tscn": second, "art/other.tres": tileSet({ source: 6 }) });
    const model = await project.model({}, [LEVEL, "/game/second.tscn"]);
    expect(model.tiles.map(({ name }) => name).sort()).toEqual([R, `${R}+land:3:0`, G, B]);
    const [ground] = cellsIn(await project.write(solved(model, { width: 30, height: 30 })));
    expect(new Set(ground.map((cell) => cell.slice(2, 4).join()))).toEqual(new Set(["0,0", "0,1", "0,2"]));
  });

  test("of several scenes, one whose TileSet has all the tiles is written", async () => {
    const project = open(scene(layer("Ground", drawn(["01"]))), {
      "other.tscn": scene(layer("Other", drawn(["03"]))).replace("art/set", "art/more"),
      "art/set.tres": tileSet({ tiles: "0:0/0 = 0\n1:0/0 = 0" }),
      "art/more.tres": tileSet(),
    });
    const model = await project.model({}, [LEVEL, "/game/other.tscn"]);
    expect(await project.write(solved(model, { width: 2, height: 1 }))).toContain('name="Other"');
  });

  test("a scene keeps the uid of the one that it replaces, unless that is its source's", async () => {
    const text = scene(layer("Ground", drawn(MEADOW)));
    const at = scratch({ ...projectWith(text), "copy.tscn": text, "old.tscn": '[gd_scene format=3 uid="uid://old"]' });
    const headerAfter = (name, map) => save(at(name), map).then(() => readFileSync(at(name), "utf8").split("\n")[0]);
    const read = await loadMap(at(`.${LEVEL}`));
    const changed = { ...read, cells: read.cells.with(0, 1) };
    expect(await headerAfter("copy.tscn", changed)).toBe("[gd_scene format=4]");
    for (const map of [changed, solved(learn(["ab"]), { width: 2, height: 1 })])
      expect(await headerAfter("old.tscn", map)).toBe('[gd_scene format=4 uid="uid://old"]');
    expect(await headerAfter("old.tscn", read)).toBe(text.split("\n")[0]);
  });

  test("symmetry turns cells with their flags", async () => {
    const project = open(scene(layer("Ground", drawn(["030", "000", "030"]))));
    const map = solved(await project.model({ model: "adjacent", symmetry: 8 }), { width: 12, height: 12 });
    const written = await project.write(map);
    expect(new Set(cellsIn(written)[0].map((cell) => cell[5])).size).toBeGreaterThan(4);
    expect(samePicture(toImage(await open(written).map()), toImage(map))).toBe(true);
  });

  test("a saved map can be written as its scene later, but not over it", async () => {
    const text = scene(layer("Ground", SMALL));
    const at = scratch(projectWith(text));
    await save(at("out/map.json"), await loadMap(at(LEVEL)));
    const map = await loadMap(at("out/map.json"));
    await save(at("game/copy.tscn"), map);
    expect(readFileSync(at("game/copy.tscn"), "utf8")).toBe(text);
    await expect(save(at(LEVEL), map)).rejects.toThrow(/input/);
    const { tiles } = await load(at(LEVEL), { images: false });
    await expect(save(at("game/art/land.png"), { ...map, tiles })).rejects.toThrow(/input/);
  });
});

describe("pictures", () => {
  const imageOf = async (cell, tiles, others) => {
    const project = open(scene(layer("Ground", [[0, 0, 0, ...cell]])), {
      "art/set.tres": tileSet({ tiles }),
      ...others,
    });
    return (await project.map()).tiles[0].image;
  };

  test.each([
    [FLIP_H, "", ["gr", "wb"]],
    [FLIP_V, "", ["bw", "rg"]],
    [TRANSPOSE, "", ["rb", "gw"]],
    [TRANSPOSE | FLIP_H, "", ["br", "wg"]],
    [TRANSPOSE | FLIP_V, "", ["gw", "rb"]],
    [0, "3:0/0/transpose = true\n3:0/0/flip_h = true", ["br", "wg"]],
    [TRANSPOSE, "3:0/0/flip_h = true", ["gw", "rb"]],
    [0, "3:0/0/texture_origin = Vector2i(1, 0)", ["g.", "w."]],
    [TRANSPOSE | FLIP_V, "3:0/0/texture_origin = Vector2i(1, 0)", ["..", "gw"]],
    [0, "3:0/0/modulate = Color(1, 0, 0, 1)", ["rk", "kr"]],
  ])("flags %i with %j", async (flags, lines, rows) => {
    expect(await imageOf([3, 0, flags], `3:0/0 = 0\n${lines}`)).toMatchObject(picture(...rows));
  });

  test("margins, separation, and a tile that is larger than its cell", async () => {
    const tiles =
      "margins = Vector2i(1, 0)\nseparation = Vector2i(2, 0)\n1:0/size_in_atlas = Vector2i(2, 1)\n1:0/0 = 0\n0:0/0 = 0";
    const project = open(scene(layer("Ground", drawn(["0..1.0"]))), {
      "art/set.tres": tileSet({ tiles }),
      "art/land.png": png(picture("krrkkggwwbbk", "krrkkggwwbbk")),
    });
    const { rows, height } = await godotPainter(await project.map(), project.files);
    expect(rows(0, height)).toMatchObject(picture("rr..ggwwbbrr", "rr..ggwwbbrr"));
  });

  test("a hidden layer shows only if all are hidden", async () => {
    const project = open(scene([layer("Ground", drawn(["0"])), layer("Marks", drawn(["1"]), "visible = false")]));
    expect((await project.map()).tiles[0].image).toMatchObject(picture("rr", "rr"));
    expect((await project.map({ layers: ["Marks"] })).tiles[0].image).toMatchObject(picture("gg", "gg"));
  });

  test("without art, cells are coloured shapes on their grid", async () => {
    const project = open(scene(layer("Ground", drawn(["01"]))), {
      "art/set.tres": tileSet({ set: gridLines({ shape: 3, layout: 0, axis: 1 }), size: "16, 8", art: "gone.png" }),
    });
    const { rows, width, height } = await godotPainter(await project.map({ images: false }), project.files);
    const pixels = new Uint32Array(rows(0, height).data.buffer);
    const areas = [...new Set(pixels)].filter(Boolean).map((color) => pixels.filter((pixel) => pixel === color).length);
    // A hexagon has 96 of its box's 128 pixels, and shares those on its edges.
    expect([width, height, areas]).toEqual([28, 12, [100, 104]]);
  });

  test("a texture may be wrapped", async () => {
    const set = tileSet()
      .replace('texture = ExtResource("1_a")', 'texture = SubResource("lit")')
      .replace(
        "[sub_resource",
        `[sub_resource type="AtlasTexture" id="part"]
atlas = ExtResource("1_a")\nregion = Rect2(4, 0, 4, 2)
[sub_resource type="CanvasTexture" id="lit"]\ndiffuse_texture = SubResource("part")\n[sub_resource`,
      );
    expect(await imageOf([0, 0, 0], "", { "art/set.tres": set })).toMatchObject(picture("bb", "bb"));
  });

  test.each(GRIDS)("shape $shape, layout $layout and axis $axis: cells lie where Godot has them", async (grid) => {
    const cells = drawn(["0.1", "..2", "3.."], -3, -1);
    const text = scene(layer("Ground", cells));
    const project = open(text, {
      "art/set.tres": tileSet({ set: gridLines(grid), size: "16, 8" }),
      "art/land.png": png(picture("r.g.b.w.", "........")),
    });
    const map = await project.map();
    expect(await project.write(map)).toBe(text);
    const { rows, width, height } = await godotPainter(map, project.files);
    const pixels = new Uint32Array(rows(0, height).data.buffer);
    const dots = [...new Uint32Array(picture("rgbw").data.buffer)].map((color) => pixels.indexOf(color));
    const shifts = cells.map(([x, y, , column]) => {
      const [across, down] = middleOf(grid, x, y);
      return `${(dots[column] % width) - 16 * across} ${Math.floor(dots[column] / width) - 8 * down}`;
    });
    expect(new Set(shifts).size).toBe(1);
  });
});

test("collision, custom data and terrains give tags", async () => {
  const box = "physics_layer_0/polygon_0/points = PackedVector2Array(-1, -1, 1, -1, 1, 1)";
  const set = tileSet({
    tiles: `0:0/0/${box}\n0:0/0/terrain_set = 0\n0:0/0/terrain = 0\n1:0/0/${box}\n1:0/0/custom_data_0 = true
2:0/0/custom_data_1 = 3\n2:0/0/physics_layer_0/polygon_0/points = PackedVector2Array()
3:0/0/${box}\n3:0/0/physics_layer_0/polygon_0/one_way = true`,
    set: `custom_data_layer_0/name = "ladder"\ncustom_data_layer_1/name = "damage"\nterrain_set_0/terrain_0/name = "Rock"`,
  });
  const tagsOf = async (more) =>
    (await open(scene(layer("Ground", drawn(["0123"]), more)), { "art/set.tres": set }).map()).tiles.map(({ tags }) =>
      tags.join(" "),
    );
  expect(await tagsOf("")).toEqual([
    "land Rock solid",
    "land ladder ladder=true",
    "land damage=3",
    "land one-way solid",
  ]);
  expect((await tagsOf("collision_enabled = false")).join()).not.toContain("solid");
});

describe("the empty cells around a level", () => {
  const others = {
    "art/set.tres": tileSet({
      tiles: `${PLAIN_TILES}\n1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(0, 0, 1, 0, 1, 1)`,
    }),
  };
  const holesIn = async (rows, options) => {
    const { examples } = await open(scene(layer("Ground", drawn(rows))), others).model(options);
    return examples.grids[0].cells.filter((tile) => tile < 0).length;
  };
  const backdrop = ["..0000000", "000000000", "000110000", "000000110", "000000000", "0000000..", "0000000.."];

  test("are not learned where a backdrop just stops, or around a closed room", async () => {
    expect(await holesIn(backdrop)).toBe(6);
    expect(await holesIn(["..111111", "111....1", "1......1", "1......1", "1..11..1", "1111111."])).toBe(3);
  });

  test("are not learned between floors that lie far apart, and give those no frame", async () => {
    const apart = ["000000", "000000", "001100", "000000", "000000", "000000"];
    const rows = [...apart.map((row) => row.padEnd(20, ".")), ...apart.map((row) => row.padStart(20, "."))];
    expect(await holesIn(rows)).toBe(168);
    const { examples } = await open(scene(layer("Ground", drawn(rows))), others).model();
    expect(Object.keys(examples.lessons.frame)).toEqual(["west", "east"]);
  });

  test("are not learned around hexagons, though none is solid", async () => {
    const set = { "art/set.tres": tileSet({ set: gridLines({ shape: 3, layout: 0, axis: 0 }) }) };
    const { tiles } = await open(scene(layer("Ground", drawn(backdrop))), set).model();
    expect(tiles.map(({ name }) => name)).toEqual([R, G]);
  });

  test("are learned as sky, beyond a shore, and on request", async () => {
    expect(await holesIn(["1......1", "1..11..1", "11111111", "11111111", "11111111", "11111111"])).toBe(0);
    expect(await holesIn(["..2222..", "22000022", "00011000", "00000000", "00000000", "22000022", "..2222.."])).toBe(0);
    expect(await holesIn(backdrop, { empty: "tile" })).toBe(0);
  });
});

describe("a GridMap", () => {
  const cells = [
    [-1, 0, 5, 0, 0, 0],
    [0, 0, 5, 0, 1, 22],
    [-1, 1, 5, 0, 1, 16],
    [-1, 0, 6, 0, 1, 4],
  ];
  const text = (library) =>
    scene(
      `[node name="Grid" type="GridMap" parent="."]\nmesh_library = ExtResource("2")\ndata = {\n"cells": ${ints(cells)}\n}\nbaked_meshes = []\n`,
      {
        resources: `[ext_resource type="MeshLibrary" path="res://${library}" id="2"]\n`,
      },
    );

  test("has its height as z, and its items by name", async () => {
    const library =
      '[gd_resource type="MeshLibrary" format=3]\n[resource]\nitem/0/name = "floor"\nitem/0/shapes = [null]\nitem/1/name = "arch"\n';
    const project = open(text("items.tres"), { "items.tres": library });
    const map = await project.map();
    expect(map).toMatchObject({ width: 2, height: 2, depth: 2, topology: "cube" });
    expect(namesOf(map)).toEqual([
      ["floor", "arch/90"],
      ["arch/4", "empty"],
      ["arch/270", "empty"],
      ["empty", "empty"],
    ]);
    expect([map.get(0, 0).tags, map.get(1, 0).tags]).toEqual([["solid"], undefined]);
    expect(await project.write(map)).toBe(text("items.tres"));
    const changed = await project.write({ ...map, cells: map.cells.with(7, 0) });
    expect(cellsIn(changed)).toEqual([[...cells, [0, 1, 6, 0, 0, 0]]]);
    expect(changed).not.toContain("baked_meshes");
  });

  test("is drawn as cubes, unless another view is asked for", async () => {
    const at = scratch(projectWith(text("items.tres")));
    const map = await loadMap(at(`.${LEVEL}`));
    const widthOf = (options) => save(at("a.png"), map, options).then(() => unpng(readFileSync(at("a.png"))).width);
    expect(await widthOf()).toBe(await widthOf({ view: "isometric", scale: 8 }));
    expect(await widthOf({ view: "top" })).toBe(2);
  });

  test("needs no library", async () => {
    const project = open(text("items.meshlib"), { "items.meshlib": "RSRC" });
    expect((await project.map()).get(0, 0).name).toBe("item:0");
    expect(project.warnings).toEqual([expect.stringMatching(/go by their numbers.*binary/)]);
  });
});

describe("filling a scene", () => {
  const sample = scene([layer("Ground", drawn(MEADOW)), layer("Trees", drawn(["3"], 3, 3))]);
  const fill = async (nodes) => {
    const project = open(sample, { "sketch.tscn": scene(nodes) });
    const model = await project.model({ model: "adjacent" });
    const { map, constraints, complete } = await readDraft("/game/sketch.tscn", project.files, model);
    return project.write(complete(solved(model, { width: map.width, height: map.height, constraints })));
  };

  test("names a stray cell as Godot does, whatever the layout", async () => {
    const project = open(sample, {
      "art/set.tres": tileSet({ set: gridLines({ shape: 3, layout: 4, axis: 1 }) }),
      "sketch.tscn": scene([layer("Ground", drawn(["00", "02"], -5, 3)), layer("Trees", [])]),
    });
    const { warnings } = await readDraft("/game/sketch.tscn", project.files, await project.model());
    expect(warnings).toEqual([expect.stringContaining('cell -4,4 of "Ground", "Trees" holds "land:2:0"')]);
  });

  test("keeps a stack that the model lacks, and suits its neighbours to the ground under it", async () => {
    const [ground, trees] = [[...drawn(["2"]), ...drawn(["1"], 4, 4), ...drawn(["0"], 9, 9)], drawn(["2"], 4, 4)];
    const sketch = [layer("Ground", ground), layer("Trees", trees)];
    const project = open(sample, { "sketch.tscn": scene(sketch) });
    const { map } = await readDraft("/game/sketch.tscn", project.files, await project.model());
    expect([map.get(0, 0).name, map.get(4, 4).name]).toEqual(["", G]);
    const [filled, above] = cellsIn(await fill(sketch));
    expect([filled.slice(0, 3), filled.length, above[0]]).toEqual([ground, 100, trees[0]]);
  });

  test("keeps what is drawn, and the other layers and nodes", async () => {
    const [ground, notes] = [drawn(["11", "11"], -5, 3), drawn(["2"], 14, 22)];
    const written = await fill([layer("Notes", notes), layer("Ground", ground), layer("Trees", []), OTHER_NODES]);
    const [after, filled, trees] = cellsIn(written);
    expect([after, filled.slice(0, 4), filled.length]).toEqual([notes, ground, 400]);
    expect(new Set(trees.map((cell) => cell[3]))).toEqual(new Set([3]));
    expect(written).toContain(OTHER_NODES);
  });

  test.each([
    [[layer("Ground", SMALL)], /no layer can take the cells of "Trees"/],
    [[layer("Ground", []), layer("Trees", [])], /draw two opposite corners/],
  ])("says what is wrong: %#", (nodes, message) => expect(fill(nodes)).rejects.toThrow(message));
});

describe("errors", () => {
  const good = scene(layer("Ground", SMALL));

  test.each([
    ["Godot 3", good.replace("format=4", "format=2"), /Godot 3/],
    [
      "a TileMap of Godot 3",
      scene(tileMap(`format = 1\nlayer_0/tile_data = ${ints(SMALL)}`)),
      /:7: .*cells of Godot 3/,
    ],
    ["a later format", good.replace("format=4", "format=5"), /format=3 or format=4, and this file has 5/],
    ["a binary file", "RSCC\0\0", /binary.*\.tscn/],
    ["another file", "<map/>", /not a Godot scene/],
    ["nothing", "", /empty/],
    ["no layers", scene(OTHER_NODES), /no TileMapLayer, TileMap or GridMap/],
    ["a merge conflict", good.replace("tile_set", "<<<<<<< HEAD\ntile_set"), /:9: .*merge conflict/],
    ["a cut file", good.slice(0, good.indexOf("AA") + 9), /:8: .*closing bracket/],
    ["half a cell", good.replace(base64(SMALL), "PackedByteArray(0, 0, 1, 2)"), /middle of a cell/],
    ["later cells", good.replace('("AAD', '("AQD'), /version 1/],
    ["a wrong type", `${good}position = 3`, /:10: position must be 2 numbers/],
    ["a missing TileSet", good.replace("art/set", "art/gone"), /:3: \/game\/art\/gone.tres: there is no such file/],
    [
      "cells far apart",
      scene(layer("Ground", [...SMALL, ...drawn(["0"], 30000, 30000)])),
      /box around what is drawn.*limit/,
    ],
  ])("%s", (_, text, message) => expect(open(text).map()).rejects.toThrow(message));

  test.each([
    ["brackets", () => `a = ${"[".repeat(1e5)}`, /at most 100 brackets/],
    ["nodes inside each other", () => `[node name="a" parent="${"a/".repeat(1e5)}a"]`, /:10: more than 100 nodes/],
    ["values", () => `a = [${"1,".repeat(2 ** 21)}]`, /values are more than the limit/],
    ["sections", () => "[node]\n".repeat(2 ** 18), /nodes and resources are more than the limit/],
  ])("too many %s", (_, more, message) => expect(open(good + more()).map()).rejects.toThrow(message));

  test("comments have no limit", async () =>
    expect(namesOf(await open(good + ";\n".repeat(5e6)).map())).toEqual(SMALL_NAMES));

  test("a scene without its project.godot says so", () =>
    expect(readMap("level.tscn", memoryFiles({ "level.tscn": good }))).rejects.toThrow(/no project.godot/));

  test("a map past Godot's coordinates", async () => {
    const project = open(scene(layer("Ground", drawn(["00"], 32760))));
    const map = solved(learn(await project.map()), { width: 9, height: 1 });
    await expect(project.write(map)).rejects.toMatchObject({ code: "too-large" });
  });

  test("damaged data in a saved map", async () => {
    const map = await open(good).map();
    const { godot } = map.tiles[0].data;
    const layouts = [null, { version: 2 }, { scene: "" }, { slots: [{}] }, { grid: {} }, { origin: [] }];
    for (const change of [
      { cells: [[1]] },
      { turned: 0 },
      ...layouts.map((one) => ({ layout: one && { ...godot.layout, ...one } })),
    ]) {
      const tiles = map.tiles.map((tile) => ({ ...tile, data: { godot: { ...godot, ...change } } }));
      await expect(writeGodotScene({ ...map, tiles }, memoryFiles({})).then(textOf)).rejects.toMatchObject({
        code: "bad-input",
      });
    }
  });

  test("a damaged scene or TileSet is read or refused, and never crashes", async () => {
    const [level, set] = [scene([layer("Ground", SMALL), OTHER_NODES]), tileSet({ set: gridLines(GRIDS[3]) })];
    const damage = (text, at) => text.slice(0, at) + ["", '"', "-", "[", "9"][at % 5] + text.slice(at + 1);
    const projects = [
      ...Array.from(level, (_, at) => open(damage(level, at))),
      ...Array.from(set, (_, at) => open(level, { "art/set.tres": damage(set, at) })),
    ];
    for (const project of projects.filter((_, nth) => nth % 3 === 0))
      await project
        .map({ images: false })
        .then(project.write)
        .catch((error) => expect(error.name, error.stack).toBe("TilewaveError"));
  });
});
