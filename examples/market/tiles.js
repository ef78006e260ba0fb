// A market town of modules. Every building is drawn with its door to the south, and turns to face a street.
import { connected, pin, tiledModel, weigh } from "tilewave";

const around = (north, east = north, south = north, west = east) => ({ north, east, south, west });

// Only "kerb<" fits "kerb>", so streets never lie side by side, and a front always has a street before it.
const [ROAD, KERB, FRONT] = ["road", "kerb>", "kerb<"];
const ANY = ["yard", FRONT];
const standing = (sides) => ({ ...sides, down: "soil", up: "sky" });

const road = (weight, ...sides) => ({
  weight,
  rotate: true,
  tags: ["road", "junction"],
  sockets: standing(around(...sides)),
});
const plot = (weight, size) => ({ weight, size, rotate: true, sockets: standing(around(ANY)) });

/** Its lowest layer meets the street and the yards, and the others meet the air. */
function building(weight, width, height, depth, ends = {}) {
  const parts = Array.from({ length: width * height }, (_, at) => ({
    x: at % width,
    y: Math.floor(at / width),
    sockets: around(ANY, ANY, FRONT),
  }));
  return {
    weight,
    size: { width, height, depth },
    rotate: true,
    sockets: { ...standing(around("air")), ...ends },
    parts,
  };
}

// A marked socket on one corner makes a storey lie squarely on the one below, and face the same way.
const stacking = (side) => ({ sockets: { [side]: side === "up" ? "corner>" : "corner<" } });
const shop = building(10, 2, 2, 1, { up: "floor" });
const storey = (weight, up, ...parts) => ({
  weight,
  size: { width: 2, height: 2 },
  rotate: true,
  sockets: { ...around("air"), down: "floor", up },
  parts,
});

export const model = tiledModel({
  topology: "cube",
  tiles: {
    street: { ...road(6, ROAD, KERB), size: { height: 2 }, tags: ["road"] },
    bend: road(0.1, ROAD, ROAD, KERB, KERB),
    fork: road(0.5, KERB, ROAD, ROAD),
    crossing: road(0.3, ROAD),
    end: road(0.01, ROAD, KERB, KERB),

    lawn: plot(0.4),
    tree: plot(0.5),
    garden: plot(0.4, { width: 2 }),
    market: building(0, 3, 3, 1),
    church: building(0, 2, 4, 4),
    cottage: building(1, 1, 1, 1),
    house: building(1, 2, 1, 2),

    shop: { ...shop, parts: [...shop.parts, stacking("up")] },
    flat: storey(1, "floor", stacking("down"), stacking("up")),
    roof: storey(1, "sky", stacking("down")),

    air: { weight: 4, sockets: { ...around("air"), down: "sky", up: "sky" } },
    soil: { sockets: { up: "soil" } },
  },
  exclude: [
    ["junction", "junction"],
    ["shop", "roof", "up"],
  ],
});

/** Factors that keep the tall buildings in the middle. */
const CENTRE = [0, 0.1, 1, 0.1, 0].map((row, _, all) => all.map((column) => row * column));

export const options = {
  width: 26,
  height: 26,
  depth: 4,
  outside: { sides: ["lawn", "air"], down: "soil", up: "air" },
  constraints: [
    connected("road"),
    pin("church", { x: 10, y: 9, z: 0 }),
    pin("market", { x: 14, y: 14, z: 0 }),
    weigh(["shop", "flat", "roof"], CENTRE),
  ],
};
