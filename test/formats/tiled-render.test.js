import { readFileSync } from "node:fs";
import { join } from "node:path";
import { adjacentModel, tiledModel, tileMap, toImage } from "tilewave";
import { needsTiledPainter, readTiledMap, tiledPainter, writeTmj, writeTmx } from "tilewave/formats";
import { describe, expect, test } from "vitest";
import {
  ART,
  D,
  differences,
  disk,
  H,
  inFolder,
  layer,
  picture,
  R,
  random,
  rasterize,
  save,
  skipTiled,
  TILESET,
  tmx,
  V,
} from "./tiled-fixtures.js";

const WRITERS = { tmx: writeTmx, tmj: writeTmj };

function grid(width, height, seed, tiles = 16, flags = [0]) {
  const next = random(seed);
  const gid = () => (next(6) === 0 ? 0 : 1 + next(tiles) + flags[next(flags.length)]);
  return Array.from({ length: height }, () => Array.from({ length: width }, gid));
}

const FLIPS = [0, H, V, H + V, D, D + H, D + V, D + H + V];

/** A map that holds every tile, without regard to rules. */
function scatter({ tiles, topology }, width, height, depth = 1) {
  const next = random(5);
  const cells = Uint16Array.from({ length: width * height * depth }, (_, at) =>
    at < tiles.length ? at : next(tiles.length),
  );
  return tileMap({ width, height, depth, cells, tiles, topology: topology.name });
}

async function ourPicture(map) {
  if (!needsTiledPainter(map)) return toImage(map);
  const { height, rows } = await tiledPainter(map, disk);
  return rows(0, height);
}

function expectSameInTiled(map, folder, expected, { tolerance, ...options } = {}) {
  for (const [extension, write] of Object.entries(WRITERS)) {
    const name = join(folder, "far", "away", `out.${extension}`);
    expect(differences(rasterize(save(name, write(map, { name, ...options }))), expected, tolerance), extension).toBe(
      0,
    );
  }
}

const tall = (offset = "") =>
  `<tileset firstgid="1" name="tall" tilewidth="8" tileheight="12">${offset}<image source="tall.png"/></tileset>`;
const TALL = { "tall.png": picture(32, 48, 2, 3) };
const staggered = (orientation, staggeraxis, staggerindex) => ({
  orientation,
  staggeraxis,
  staggerindex,
  tilewidth: 8,
  tileheight: 6,
  hexsidelength: 2,
});

const MAPS = {
  "every flip, on two layers": [
    tmx(9, 7, TILESET + layer(grid(9, 7, 1, 16, FLIPS)) + layer(grid(9, 7, 2, 16, FLIPS), { name: "Top" })),
    ART,
  ],
  "an external tile set with margin, spacing and a transparent colour": [
    tmx(6, 5, `<tileset firstgid="1" source="art/set.tsx"/>${layer(grid(6, 5, 3, 6))}`),
    {
      "art/set.tsx": `<tileset name="s" tilewidth="4" tileheight="4" margin="2" spacing="1"><image source="../pictures/s.png" trans="ff00ff"/></tileset>`,
      "pictures/s.png": (() => {
        const image = picture(18, 13);
        for (let at = 0; at < image.data.length; at += 12) image.data.set([255, 0, 255], at);
        return image;
      })(),
    },
  ],
  "a collection of images of several sizes, drawn left and up": [
    tmx(
      6,
      5,
      `<tileset firstgid="1" name="c" tilewidth="6" tileheight="10"><tile id="0"><image source="a.png"/></tile>
      <tile id="1"><image source="b.png"/></tile></tileset>${layer(grid(6, 5, 4, 2, FLIPS))}`,
      { renderorder: "left-up" },
    ),
    { "a.png": picture(6, 10, 3, 3), "b.png": picture(4, 2, 4) },
  ],
  "groups that are moved, hidden, tinted and translucent": [
    tmx(
      5,
      5,
      `${TILESET}${layer(grid(5, 5, 5))}<group name="g" offsetx="3" offsety="-2" opacity="0.5">${layer(grid(5, 5, 6), { name: "A", tintcolor: "#80ff40" })}</group>
      <group name="h" visible="0">${layer(grid(5, 5, 7), { name: "B" })}</group>`,
    ),
    ART,
    3,
  ],
  "an isometric grid": [
    tmx(7, 4, tall('<tileoffset x="1" y="3"/>') + layer(grid(7, 4, 8)) + layer(grid(7, 4, 9)), {
      orientation: "isometric",
      tilewidth: 8,
    }),
    TALL,
  ],
  "staggered rows": [tmx(5, 6, tall() + layer(grid(5, 6, 10, 16, FLIPS)), staggered("staggered", "y", "odd")), TALL],
  "staggered columns": [tmx(5, 6, tall() + layer(grid(5, 6, 11, 16, FLIPS)), staggered("staggered", "x", "odd")), TALL],
  "pointy hexagons": [
    tmx(5, 6, tall() + layer(grid(5, 6, 12, 16, [0, H, V, D + R])), staggered("hexagonal", "y", "odd")),
    TALL,
  ],
  "flat hexagons": [tmx(5, 6, tall() + layer(grid(5, 6, 13, 16, [0, H, V])), staggered("hexagonal", "x", "odd")), TALL],
};

describe.skipIf(skipTiled)("Tiled's own renderer", () => {
  test.each(Object.keys(MAPS))("draws our copy of a map with %s as it draws the map, and as we do", async (title) => {
    const [text, art, tolerance] = MAPS[title];
    await inFolder({ "in.tmx": text, ...art }, async (folder) => {
      const name = join(folder, "in.tmx");
      const map = await readTiledMap({ name, bytes: readFileSync(name) }, disk);
      const original = rasterize(name);
      expectSameInTiled(map, folder, original);
      expect(differences(await ourPicture(map), original, tolerance)).toBe(0);
    });
  });

  test("draws the tiles that a model's symmetry turned", async () => {
    await inFolder({ "in.tmx": MAPS["every flip, on two layers"][0], ...ART }, async (folder) => {
      const name = join(folder, "in.tmx");
      const model = adjacentModel(await readTiledMap({ name, bytes: readFileSync(name) }, disk), { symmetry: 8 });
      expect(model.tiles.length).toBeGreaterThan(400);
      const map = scatter(model, 25, 25);
      expectSameInTiled(map, folder, toImage(map));
    });
  });

  const drawn = (seed, width = 6, height = 6) => ({ image: picture(width, height, seed, 4), sockets: 0 });
  test.each([
    ["colours", adjacentModel(picture(5, 4, 1, 6)), {}],
    ["text, enlarged", adjacentModel(["ab<", '&"雪']), { scale: 5 }],
    [
      "turned images",
      tiledModel({
        tiles: { a: { ...drawn(1), rotate: true, flip: true }, b: drawn(2), c: { color: "#f00", sockets: 0 } },
      }),
      {},
    ],
    ["hexagons with images", tiledModel({ topology: "hex", tiles: { a: drawn(1, 10, 12), b: drawn(2, 10, 12) } }), {}],
    ["plain hexagons", adjacentModel(["abc", "cab"], { topology: "hex" }), { scale: 6 }],
  ])("draws a map of %s as toImage does", async (_, model, options) => {
    const map = scatter(model, 7, 6);
    await inFolder({}, (folder) => expectSameInTiled(map, folder, toImage(map, options), options));
  });
});

test("the painter's bands and scale agree with its whole picture", async () => {
  const [text, art] = MAPS["an isometric grid"];
  await inFolder({ "in.tmx": text, ...art }, async (folder) => {
    const name = join(folder, "in.tmx");
    const map = await readTiledMap({ name, bytes: readFileSync(name) }, disk);
    const whole = await ourPicture(map);
    const large = await tiledPainter(map, disk, { scale: 3 });
    const bands = [];
    for (let top = 0; top < large.height; top += 5) bands.push(large.rows(top, 5).data);
    const cell = { name: "all", rotation: 0, flipped: false, image: whole };
    const expected = toImage(
      tileMap({ width: 1, height: 1, depth: 1, cells: Uint8Array.of(0), tiles: [cell], topology: "square" }),
      { scale: 3 },
    );
    expect(differences({ ...large, data: Buffer.concat(bands.map((band) => Buffer.from(band))) }, expected)).toBe(0);
  });
});
