// The tiles of the 3D town. Two tiles fit where the sockets that face each other have the same name.
import { only, pin, tiledModel } from "tilewave";

const around = (north, east = north, south = north, west = east) => ({ north, east, south, west });

/**
 * One level of a building: corners, sides and middles, which can only close into rectangles.
 * A socket marked ">" fits one marked "<". On top of a tile, that makes the one above face the same way.
 */
function level(name, { on, outside = "air", top, weight, color, sideColor = color }) {
  const part = (shape, sides, color) => ({
    rotate: true,
    weight,
    color,
    sockets: { ...sides, down: on.map((below) => `${below} ${shape}<`), up: top ?? `${name} ${shape}>` },
  });
  return {
    [`${name} corner`]: part("corner", around(outside, `${name}>`, `${name}<`, outside), color),
    [`${name} side`]: part("side", around(outside, `${name}>`, name, `${name}<`), sideColor),
    [`${name} middle`]: { ...part("middle", around(name), color), rotate: false },
  };
}

// Streets and plots have "verge>" on the outside, which only grass fits. So they never touch.
const ground = {
  grass: { weight: 10, color: "#7db85c", sockets: { ...around(["grass", "verge<"]), up: ["sky", "soil"] } },
  street: { weight: 0, color: "#666a73", rotate: true, sockets: { ...around("street", "verge>"), up: "sky" } },
  crossing: { weight: 0, color: "#666a73", sockets: { ...around("street"), up: "sky" } },
  ...level("plot", { on: [], outside: "verge>", weight: 30, color: "#b9b3a5" }),
};

const aboveGround = {
  air: { weight: 60, sockets: { ...around("air"), down: "sky", up: "sky" } },
  trunk: { weight: 2, color: "#7a5230", sockets: { ...around("air"), down: "soil", up: "trunk" } },
  leaves: { weight: 3, color: "#2f7d43", sockets: { ...around("air"), down: "trunk", up: "sky" } },
  ...level("windows", { on: ["plot", "wall"], weight: 1, color: "#f3e7cf", sideColor: "#5b9bd0" }),
  ...level("wall", { on: ["windows"], weight: 1, color: "#f3e7cf" }),
  ...level("roof", { on: ["windows"], top: "sky", weight: 10, color: "#c8553d" }),
};

const model = tiledModel({
  topology: "cube",
  tiles: { ...ground, ...aboveGround },
  // This makes every house wide enough for a window.
  exclude: [["plot corner", "plot corner"]],
});

/** The model and the options of `solve` for a square town: ground in the lowest layer, and air in the highest. */
export function townOf(side, depth) {
  const layer = (z) => ({ x: 0, y: 0, z, width: side, height: side });
  const constraints = [only(Object.keys(ground), layer(0)), only("air", layer(depth - 1))];
  // Streets have weight 0 and no ends, so these crossings lay out all of them.
  for (let at = 8; at < side; at += 15) constraints.push(pin("crossing", { x: at, y: at, z: 0 }));
  return { model, options: { width: side, height: side, depth, constraints } };
}
