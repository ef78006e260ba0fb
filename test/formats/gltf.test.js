import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { Document, getBounds, NodeIO } from "@gltf-transform/core";
import fc from "fast-check";
import { connected, placements, solve, tileMap, TilewaveError } from "tilewave";
import { readJob, writeGlb } from "tilewave/formats";
import { load, loadJob, loadMap, save } from "tilewave/node";
import { expect, test } from "vitest";
import { bytesOf, memoryFiles, pairsOf, scratch } from "../support/files.js";
import { AVENUE, COURSE, glb, kitFiles, OPENINGS, road, TOWN } from "./gltf-fixtures.js";

const SIZE = { width: 12, height: 12 };
const namesIn = ({ tiles }) => [...new Set(tiles.map(({ name }) => name))];
const sceneOf = async (path) => (await new NodeIO().read(path)).getRoot();

function isOpen({ cells, tiles, width, height }, x, y, side) {
  if (x >= width || y >= height || x < 0 || y < 0) return false;
  const { name, rotation } = tiles[cells[x + y * width]];
  return (OPENINGS[name] ?? "").includes("nesw"[("nesw".indexOf(side) + 4 - rotation / 90) % 4]);
}

/** Every way that leaves a cell enters the next. Returns how many do. */
function countJoints(map, rim = 0) {
  let joints = 0;
  for (let y = -rim; y < map.height + rim; y++) {
    for (let x = -rim; x < map.width + rim; x++) {
      if (x + 1 < map.width + rim) expect(isOpen(map, x, y, "e")).toBe(isOpen(map, x + 1, y, "w"));
      if (y + 1 < map.height + rim) expect(isOpen(map, x, y, "s")).toBe(isOpen(map, x, y + 1, "n"));
      joints += isOpen(map, x, y, "e") + isOpen(map, x, y, "s");
    }
  }
  return joints;
}

test.each([
  ["plain colours", {}],
  ["a texture, in other units", { textured: true, size: 2.5 }],
  ["a texture with grain", { textured: true, grain: 40 }],
  ["a back to each triangle", { backs: true }],
  ["their origin at a corner", { shift: 0.5, size: 100 }],
])("pieces with %s give towns whose roads join", async (_, how) => {
  const at = scratch(await kitFiles(TOWN, how));
  const { model, options, warnings } = await loadJob(at("kit"));
  expect(warnings).toEqual([expect.stringContaining('1 tile is left out, ["lamp"]')]);
  const seen = new Set();
  for (const seed of [1, 2, 3, 4]) {
    const { map } = solve(model, { ...options, ...SIZE, seed });
    expect(countJoints(map)).toBeGreaterThan(20);
    const names = placements(map).map(({ name }) => name);
    expect(names.filter((name) => !OPENINGS[name]).length).toBeGreaterThan(50);
    names.forEach((name) => seen.add(name));
  }
  expect([...seen].sort()).toEqual(["bend", "cross", "fork", "gate", "house", "lawn", "straight"]);
  expect(pairsOf(model)).toEqual(expect.arrayContaining(["gate south straight", "house east lawn"]));
  expect(pairsOf(model)).not.toContain("straight east straight");
  expect(pairsOf(model)).not.toContain("cross east cross");
});

test("a kit without ground gives closed courses, which can be one", async () => {
  const { model, options } = await loadJob(scratch(await kitFiles(COURSE))("kit"));
  expect(options).toEqual({ outside: "empty" });
  for (const constraints of [[], [connected("ways")]])
    expect(countJoints(solve(model, { ...options, ...SIZE, seed: 1, constraints }).map, 1)).toBeGreaterThan(15);
});

test("a road that has only a straight piece still does not end in a lawn", async () => {
  const { lawn, straight } = TOWN;
  const model = await load(scratch(await kitFiles({ lawn, straight }))("kit"));
  expect(countJoints(solve(model, { ...SIZE, seed: 1 }).map)).toBeGreaterThan(0);
});

test("pieces that no piece leads to from the ground are left out", async () => {
  const cross = (across, along) => [
    ["wall", -0.5, -0.3, 0.5, 0.3, across],
    ["wall", -0.3, -0.5, 0.3, 0.5, along],
  ];
  const towers = { keep: cross(0.6, 0.6), tower: cross(0.9, 0.9), turret: cross(0.6, 0.9) };
  const { model, warnings } = await loadJob(scratch(await kitFiles({ ...TOWN, ...towers }))("kit"));
  expect(warnings[1]).toContain('["keep", "tower", "turret"]: no piece leads to them');
  expect(namesIn(model)).toHaveLength(7);
});

test("pieces that would spoil a town are rare", async () => {
  const rails = road("ns", "wall");
  const extras = {
    // It cannot bend, where roads can.
    monorail: road("ns", "lawn"),
    rails,
    curve: road("ne", "wall"),
    // A road becomes rails.
    change: [...road("n"), ["wall", -0.2, 0.2, 0.2, 0.5, 0.11]],
    // It leaves a hole.
    yard: [
      ["paving", -0.5, -0.5, 0.5, -0.2, 0.1],
      ["paving", -0.5, 0.2, 0.5, 0.5, 0.1],
      ["paving", -0.5, -0.2, -0.2, 0.2, 0.1],
      ["paving", 0.2, -0.2, 0.5, 0.2, 0.1],
    ],
  };
  const { tiles, weights } = await load(scratch(await kitFiles({ ...TOWN, ...extras }))("kit"));
  const weightOf = (name) => weights[tiles.findIndex((tile) => tile.name === name)];
  for (const name of ["monorail", "change"]) expect(weightOf(name)).toBeLessThan(weightOf("rails") / 10);
  expect(weightOf("yard")).toBeLessThan(weightOf("lawn") / 10);
});

test("the nodes of one file are a kit too", async () => {
  const at = scratch({ ...(await kitFiles(TOWN)), "all.glb": await glb(TOWN) });
  const model = await load(at("all.glb"));
  expect(pairsOf(model)).toEqual(pairsOf(await load(at("kit"))));
  await save(at("town.glb"), solve(model, { ...SIZE, seed: 1 }).map);
  const { min, max } = getBounds((await sceneOf(at("town.glb"))).listScenes()[0]);
  for (const axis of [0, 2]) expect([min[axis], max[axis]]).toEqual([expect.closeTo(-0.5, 0), expect.closeTo(11.5, 0)]);
});

test("a piece of several cells is a module, and lies on its cells", async () => {
  const at = scratch(await kitFiles({ ...TOWN, avenue: AVENUE }, { shift: 0.5 }));
  const model = await load(at("kit"), { weights: { avenue: 20 } });
  expect(pairsOf(model)).toContain("avenue south straight");
  const { map } = solve(model, { ...SIZE, seed: 1 });
  await save(at("town.glb"), map);
  const avenues = placements(map).filter(({ name }) => name === "avenue");
  const nodes = (await sceneOf(at("town.glb"))).listNodes().filter((node) => node.getName() === "avenue");
  expect(avenues).not.toEqual([]);
  expect(nodes.map((node) => getBounds(node).min.map((value) => Math.round(2 * value) / 2 + 0))).toEqual(
    avenues.map(({ x, y }) => [x - 0.5, 0, y - 0.5]),
  );
});

test.each([0, 30])("hexagons that are turned by %i° lie side by side", async (turn) => {
  async function hexagon(roadSides) {
    const document = new Document();
    const [buffer, mesh] = [document.createBuffer(), document.createMesh()];
    const corner = (at) =>
      [Math.sin, () => 0, (angle) => -Math.cos(angle)].map((of) => of(((60 * at + turn) * Math.PI) / 180));
    for (let side = 0; side < 6; side++) {
      const points = Float32Array.from([0, 0, 0, ...corner(side + 1), ...corner(side)]);
      const material = document.createMaterial().setBaseColorFactor([0, roadSides.includes(side) ? 0 : 1, 0, 1]);
      const positions = document.createAccessor().setType("VEC3").setArray(points).setBuffer(buffer);
      mesh.addPrimitive(document.createPrimitive().setAttribute("POSITION", positions).setMaterial(material));
    }
    document.createScene().addChild(document.createNode().setMesh(mesh));
    return new NodeIO().writeBinary(document);
  }
  const at = scratch({
    "kit/a.glb": await hexagon([]),
    "kit/b.glb": await hexagon([0, 3]),
    "kit/c.glb": await hexagon([0, 2]),
  });
  const model = await load(at("kit"));
  expect(model.topology.name).toBe("hex");
  await save(at("map.glb"), solve(model, { width: 8, height: 8, seed: 1 }).map);
  const sides = new Map();
  for (const node of (await sceneOf(at("map.glb"))).listNodes()) {
    const matrix = node.getWorldMatrix();
    for (const primitive of node.getMesh().listPrimitives()) {
      const points = primitive.getAttribute("POSITION").getArray();
      const [x, z] = [(points[3] + points[6]) / 2, (points[5] + points[8]) / 2];
      const middle = [0, 2].map((axis) =>
        Math.round((4 * (matrix[axis] * x + matrix[8 + axis] * z + matrix[12 + axis])) / (axis ? 3 : Math.sqrt(3))),
      );
      sides.set(middle.join(), [...(sides.get(middle.join()) ?? []), primitive.getMaterial().getBaseColorFactor()[1]]);
    }
  }
  const seams = [...sides.values()].filter((greens) => greens.length === 2).map(String);
  expect(seams.length).toBe(8 * 7 + 7 * 15);
  expect(new Set(seams)).toEqual(new Set(["0,0", "1,1"]));
});

test("a scene holds each mesh and texture once", async () => {
  const at = scratch(await kitFiles(TOWN, { textured: true }));
  await save(at("town.glb"), solve(await load(at("kit")), { ...SIZE, seed: 1 }).map);
  const root = await sceneOf(at("town.glb"));
  expect([root.listNodes(), root.listMeshes(), root.listTextures()].map(({ length }) => length)).toEqual([144, 7, 1]);
});

test("a .gltf file's own files and the extensions of its materials go into the scene", async () => {
  const io = new NodeIO();
  const { json, resources } = await io.writeJSON(await io.readBinary(await glb(TOWN, { textured: true })), {
    basename: "a b",
  });
  json.extensionsUsed = ["KHR_materials_unlit"];
  for (const material of json.materials) material.extensions = { KHR_materials_unlit: {} };
  const at = scratch({ ...resources, "all.gltf": JSON.stringify(json) });
  await save(at("town.glb"), solve(await load(at("all.gltf")), { ...SIZE, seed: 1 }).map);
  const written = (await io.binaryToJSON(new Uint8Array(readFileSync(at("town.glb"))))).json;
  expect(written).toMatchObject({ extensionsUsed: json.extensionsUsed, images: [{ mimeType: "image/png" }] });
  expect(written.materials[0].extensions).toEqual({ KHR_materials_unlit: {} });
  await expect(load(scratch({ "all.gltf": JSON.stringify(json) })("all.gltf"))).rejects.toThrow(
    /all.gltf: .*no such file/,
  );
});

test("saved rules have sockets, and still give the scene when they are edited and moved with the kit", async () => {
  const files = Object.entries(await kitFiles(COURSE)).map(([name, bytes]) => [`a/${name}`, bytes]);
  const at = scratch(Object.fromEntries(files));
  const model = await load(at("a/kit"));
  await save(at("a/rules.json"), model);
  renameSync(at("a"), at("b"));
  const again = await load(at("b/rules.json"));
  expect([pairsOf(again), again.weights]).toEqual([pairsOf(model), model.weights]);

  const rules = JSON.parse(readFileSync(at("b/rules.json"), "utf8"));
  expect(rules.model.tiles.end.sockets).toMatchObject({ north: "bend:1", south: "verge<" });
  delete rules.model.tiles.bend;
  rules.model.tiles.end.weight = 2;
  writeFileSync(at("b/rules.json"), JSON.stringify(rules));
  const edited = await loadJob(at("b/rules.json"));
  const { map } = solve(edited.model, { ...edited.options, ...SIZE, seed: 1 });
  expect(countJoints(map, 1)).toBeGreaterThan(10);
  await save(at("map.json"), map);
  await save(at("course.glb"), await loadMap(at("map.json")));
  const names = (await sceneOf(at("course.glb"))).listNodes().map((node) => node.getName());
  expect(new Set(names)).toEqual(new Set(["end", "fork", "straight"]));
  await expect(save(at("b/kit/end.glb"), map)).rejects.toThrow(/input/);
});

test("a job names a kit, and its scene is written without a file system", async () => {
  const kit = await kitFiles(COURSE);
  const model = { type: "kit", files: Object.keys(kit), cellSize: 1, weights: { fork: 9 } };
  const files = memoryFiles({ ...kit, "job.json": JSON.stringify({ tilewave: 2, model, ...SIZE, seed: 1 }) });
  const job = await readJob("job.json", files);
  const scene = await writeGlb(solve(job.model, job.options).map, files);
  const nodes = (await new NodeIO().readBinary(new Uint8Array(bytesOf(scene)))).getRoot().listNodes();
  expect(new Set(nodes.map((node) => node.getName()))).toEqual(new Set(Object.keys(COURSE)));
  expect(job.model.weights[job.model.tiles.findIndex(({ name }) => name === "fork")]).toBe(9);
});

test("refuses what it cannot use, and says why", async () => {
  const draco = JSON.stringify({ asset: { version: "2.0" }, extensionsUsed: ["KHR_draco_mesh_compression"] });
  const at = scratch({
    ...(await kitFiles(TOWN)),
    "a.gltf": draco,
    "b.glb": "text",
    "c.gltf": '{"asset":{"version":"2.0"}}',
  });
  await expect(load(at("a.gltf"))).rejects.toThrow("export it without compression");
  await expect(load(at("b.glb"))).rejects.toThrow("b.glb: this is not a valid glTF 2.0 file");
  await expect(load(at("c.gltf"))).rejects.toThrow("there is no mesh");
  await expect(load(at("kit"), { cellSize: 0 })).rejects.toThrow("cellSize must be a number above 0");
  await expect(load(at("kit"), { cellSize: 9 })).rejects.toThrow("a tile must fill cells of 9");
  expect(namesIn(await load(at("kit"), { cellSize: 1 }))).toHaveLength(7);
  const tiles = [{ name: "a", rotation: 0, flipped: false }];
  const map = tileMap({ width: 1, height: 1, depth: 1, cells: new Uint8Array(1), tiles, topology: "square" });
  await expect(save(at("map.glb"), map)).rejects.toThrow("only a map of a glTF kit's pieces");
});

test("a damaged file gives a model or an error of ours", async () => {
  const whole = await glb({ lawn: TOWN.lawn, bend: TOWN.bend }, { textured: true });
  const damage = fc.asyncProperty(fc.nat(whole.length - 1), fc.constantFrom(45, 48, 57, 127), async (at, byte) => {
    const result = await readJob("a.glb", memoryFiles({ "a.glb": whole.with(at, byte) })).catch((error) => error);
    if (result instanceof Error) expect(result).toBeInstanceOf(TilewaveError);
    else expect(result.model.tiles).not.toEqual([]);
  });
  await fc.assert(damage, { seed: 1, numRuns: 150 });
});
