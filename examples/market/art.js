// The looks of the town's tiles, as lists of simple shapes. A cell is 1 wide and 1 high, and each tile is drawn around the
// middle of its floor, with x to the east, y upward and z to the south.
import * as THREE from "three";

const COLORS = {
  grass: "#86b95f",
  leaves: "#3f8548",
  wood: "#6e4a2f",
  soil: "#8a6442",
  paving: "#cfc6b4",
  road: "#74767e",
  stone: "#b4b0a8",
  slate: "#4d5a70",
  tiles: "#bf5539",
  thatch: "#c9a04e",
  white: "#f4ecda",
  ochre: "#e8c48a",
  glass: "#41658a",
  red: "#d4443c",
  water: "#62b4e0",
};
const materials = Object.fromEntries(
  Object.entries(COLORS).map(([name, color]) => [name, new THREE.MeshLambertMaterial({ color, flatShading: true })]),
);

/** Each fills a cube of 1, and stands on 0. The gable's ridge runs from north to south. */
const triangle = new THREE.Shape([-0.5, 0.5, 0].map((x) => new THREE.Vector2(x, x ? 0 : 1)));
const gableShape = new THREE.ExtrudeGeometry(triangle, { depth: 1, bevelEnabled: false }).translate(0, 0, -0.5);
const SHAPES = [
  new THREE.BoxGeometry().translate(0, 0.5, 0),
  gableShape,
  gableShape.clone().rotateY(Math.PI / 2),
  new THREE.ConeGeometry(Math.SQRT1_2, 1, 4).rotateY(Math.PI / 4).translate(0, 0.5, 0),
  new THREE.IcosahedronGeometry(0.5).translate(0, 0.5, 0),
];
const [box, gable, eaves, spire, ball] = SHAPES.map((geometry) => (color, size, at = [0, 0, 0]) => {
  const mesh = new THREE.Mesh(geometry, materials[color]);
  mesh.scale.set(...size);
  mesh.position.set(...at);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
});

const floor = (color, width = 1, length = 1) => box(color, [width, 0.3, length], [0, -0.3, 0]);
const door = (x, z, height = 0.5) => box("wood", [0.26, height, 0.04], [x, 0, z]);

/** Each pane goes through the building, and so shows on both walls. */
const windows = (width, length, y, xs, zs) => [
  ...xs.map((x) => box("glass", [0.2, 0.28, length + 0.02], [x, y, 0])),
  ...zs.map((z) => box("glass", [width + 0.02, 0.28, 0.2], [0, y, z])),
];

const ARMS = { n: [0, -0.35], e: [0.35, 0], s: [0, 0.35], w: [-0.35, 0] };
const junction = (arms) => [
  floor("paving"),
  box("road", [0.7, 0.01, 0.7]),
  ...[...arms].map((arm) => ARMS[arm]).map(([x, z]) => box("road", [x ? 0.3 : 0.7, 0.01, z ? 0.3 : 0.7], [x, 0, z])),
];

const stall = (color, x, z) => [box("wood", [0.5, 0.22, 0.4], [x, 0, z]), eaves(color, [0.66, 0.2, 0.6], [x, 0.42, z])];
const THREE_PANES = [-0.55, 0, 0.55];

const PARTS = {
  street: [
    floor("paving", 1, 2),
    box("road", [0.7, 0.01, 2]),
    ...[-0.5, 0.5].map((z) => box("white", [0.04, 0.02, 0.3], [0, 0, z])),
  ],
  bend: junction("ne"),
  end: junction("n"),
  fork: junction("esw"),
  crossing: junction("nesw"),
  lawn: [floor("grass")],
  tree: [floor("grass"), box("wood", [0.1, 0.3, 0.1], [0.1, 0, 0]), ball("leaves", [0.75, 0.8, 0.75], [0.1, 0.2, 0])],
  garden: [
    floor("grass", 2),
    box("soil", [1.7, 0.03, 0.75]),
    ...[-0.22, 0, 0.22].map((z) => box("leaves", [1.5, 0.1, 0.1], [0, 0, z])),
  ],
  cottage: [
    floor("grass"),
    box("white", [0.74, 0.55, 0.74]),
    gable("thatch", [0.92, 0.45, 0.86], [0, 0.55, 0]),
    door(0, 0.37, 0.42),
    ...windows(0.74, 0.74, 0.2, [], [0]),
  ],
  house: [
    floor("grass", 2),
    box("white", [1.7, 1.2, 0.8]),
    eaves("tiles", [1.84, 0.5, 0.98], [0, 1.2, 0]),
    box("stone", [0.16, 0.5, 0.16], [0.5, 1.35, -0.15]),
    door(0, 0.4),
    ...windows(1.7, 0.8, 0.22, [-0.55, 0.55], []),
    ...windows(1.7, 0.8, 0.76, THREE_PANES, [0]),
  ],
  shop: [
    floor("paving", 2, 2),
    box("stone", [1.8, 1, 1.7]),
    box("glass", [1, 0.42, 0.04], [-0.25, 0.15, 0.85]),
    eaves("red", [1.6, 0.16, 0.44], [0, 0.62, 0.85]),
    door(0.58, 0.85, 0.56),
  ],
  flat: [box("ochre", [1.8, 1, 1.7]), ...windows(1.8, 1.7, 0.35, THREE_PANES, [-0.4, 0.4])],
  roof: [gable("tiles", [1.98, 0.8, 1.86]), box("stone", [0.2, 0.6, 0.2], [0.45, 0.2, -0.4])],
  church: [
    floor("paving", 2, 4),
    box("stone", [1.6, 1.4, 3], [0, 0, -0.35]),
    gable("slate", [1.8, 0.9, 3.1], [0, 1.4, -0.35]),
    box("stone", [0.9, 2.8, 0.9], [0, 0, 1.35]),
    spire("slate", [1, 1.2, 1], [0, 2.8, 1.35]),
    box("glass", [0.92, 0.4, 0.24], [0, 2.2, 1.35]),
    box("glass", [0.24, 0.4, 0.92], [0, 2.2, 1.35]),
    ...[-1.3, -0.5, 0.3].map((z) => box("glass", [1.62, 0.7, 0.24], [0, 0.45, z])),
    door(0, 1.8, 0.7),
  ],
  market: [
    floor("paving", 3, 3),
    box("stone", [0.8, 0.16, 0.8]),
    box("water", [0.64, 0.18, 0.64]),
    spire("stone", [0.18, 0.7, 0.18]),
    ...[-1, 0, 1].flatMap((x) => stall(x ? "red" : "white", x, -1)),
    ...[-1, 1].flatMap((x) => stall("water", x, 0.6)),
  ],
};

/** A new object for a tile. That of the air is empty. */
export function objectOf(name) {
  const group = new THREE.Group();
  for (const part of PARTS[name] ?? []) group.add(part.clone());
  return group;
}
