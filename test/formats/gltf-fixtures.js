// Small kits of boxes. A piece is a list of [colour, west, north, east, south, top, bottom], in cells from its middle.
import { Document, NodeIO } from "@gltf-transform/core";
import { png } from "../support/files.js";
import { painted } from "./sheet-fixtures.js";

const COLORS = { road: [0, 0, 0], lawn: [0, 1, 0], paving: [0, 0, 1], wall: [1, 0, 0] };

/** A band for each colour, side by side. */
const paletteOf = (grain) =>
  png(
    painted(256, 64, (x, y) => {
      const noise = (Math.imul(x * x + 97 * y * y + x * y, 0x9e3779b1) >>> 16) % (grain + 1);
      return [...Object.values(COLORS)[x >> 6].map((value) => (255 - grain) * value + noise), 255];
    }),
  );
const QUADS = [
  [2, 6, 7, 3],
  [0, 1, 5, 4],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
  [0, 4, 6, 2],
  [1, 3, 7, 5],
];
const CORNERS = QUADS.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);

const slab = (color) => [color, -0.5, -0.5, 0.5, 0.5, 0.1];
const ARMS = {
  n: [-0.2, -0.5, 0.2, 0.2],
  e: [-0.2, -0.2, 0.5, 0.2],
  s: [-0.2, -0.2, 0.2, 0.5],
  w: [-0.5, -0.2, 0.2, 0.2],
};
const WALLS = {
  n: [-0.5, -0.5, 0.5, -0.4],
  e: [0.4, -0.5, 0.5, 0.5],
  s: [-0.5, 0.4, 0.5, 0.5],
  w: [-0.5, -0.5, -0.4, 0.5],
};
export const road = (open, color = "road", ground = "paving") => [
  slab(ground),
  ...Array.from(open, (side) => [color, ...ARMS[side], 0.11]),
];
const posts = [-0.5, 0.4].flatMap((x) => [-0.5, 0.4].map((z) => ["wall", x, z, x + 0.1, z + 0.1, 0.2, 0.1]));
const lane = (closed) => [slab("lawn"), ...posts, ...Array.from(closed, (side) => ["wall", ...WALLS[side], 0.2, 0.1])];

export const TOWN = {
  lawn: [slab("lawn")],
  // Its roof hangs over two sides.
  house: [slab("paving"), ["wall", -0.3, -0.3, 0.3, 0.3, 0.6, 0.1], ["wall", -0.55, -0.3, 0.55, 0.3, 0.7, 0.6]],
  straight: road("ns"),
  // Its posts stand on both ends.
  gate: [...road("ns"), ...[-0.4, 0.2].map((x) => ["wall", x, -0.5, x + 0.2, 0.5, 0.3, 0.1])],
  bend: road("ne"),
  fork: road("nes"),
  cross: road("nesw"),
  lamp: [["wall", -0.05, -0.05, 0.05, 0.05, 0.8]],
};
export const COURSE = { straight: lane("ew"), bend: lane("sw"), fork: lane("w"), end: lane("esw") };
/** A straight road of two cells, with a wide verge. */
export const AVENUE = [
  ["paving", -1, -1, 1, 1, 0.1],
  ["road", -0.7, -1, -0.3, 1, 0.11],
];

/** The sides on which a road or a lane leaves each piece. */
export const OPENINGS = { straight: "ns", gate: "ns", bend: "ne", fork: "nes", cross: "nesw", end: "n" };

/**
 * The bytes of a .glb file with a node for each piece. `shift` moves the meshes, in cells. `backs` adds a back to each
 * triangle, and `grain` makes a texture noisy by so much, out of 255.
 */
export function glb(pieces, { size = 1, shift = 0, textured = false, backs = false, grain = 0 } = {}) {
  const document = new Document();
  const buffer = document.createBuffer();
  const values = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const scene = document.createScene();
  const texture = textured && document.createTexture().setImage(paletteOf(grain)).setMimeType("image/png");
  Object.entries(pieces).forEach(([name, boxes], place) => {
    const mesh = document.createMesh();
    for (const [color, west, north, east, south, top, bottom = 0] of boxes) {
      const corner = (at) => [(at & 1 ? east : west) + shift, at & 2 ? top : bottom, (at & 4 ? south : north) + shift];
      const points = Array.from({ length: 8 }, (_, at) => corner(at).map((value) => value * size));
      const material = document.createMaterial(color);
      const primitive = document
        .createPrimitive()
        .setAttribute("POSITION", values("VEC3", Float32Array.from(points.flat())))
        .setIndices(values("SCALAR", Uint16Array.from(backs ? [...CORNERS, ...CORNERS.toReversed()] : CORNERS)));
      const band = Object.keys(COLORS).indexOf(color);
      const places = points.flatMap((_, at) => [(band + (at & 1 ? 0.99 : 0.01)) / 4, at & 4 ? 0.99 : 0.01]);
      if (textured) primitive.setAttribute("TEXCOORD_0", values("VEC2", Float32Array.from(places)));
      if (textured) material.setBaseColorTexture(texture);
      else material.setBaseColorFactor([...COLORS[color], 1]);
      mesh.addPrimitive(primitive.setMaterial(material));
    }
    scene.addChild(
      document
        .createNode(name)
        .setMesh(mesh)
        .setTranslation([3.3 * place * size, 0, 0]),
    );
  });
  return new NodeIO().writeBinary(document);
}

/** For `scratch`: a file in `kit` for each piece. */
export async function kitFiles(pieces, options) {
  const files = {};
  for (const [name, boxes] of Object.entries(pieces)) files[`kit/${name}.glb`] = await glb({ [name]: boxes }, options);
  return files;
}
