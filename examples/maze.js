// A hedge maze in which exactly one way leads from any place to any other.
import { ban, border, connected, solve, tiledModel } from "tilewave";
import { save } from "tilewave/node";

// Where paths leave each tile, as it is drawn. The other turns come from `rotate`.
const exits = {
  end: ["north"],
  passage: ["north", "south"],
  bend: ["north", "east"],
  fork: ["north", "east", "west"],
};

const [HEDGE, PATH] = [
  [38, 92, 66, 255],
  [240, 226, 184, 255],
];

/** A tile with a socket on each side, and a picture of 3×3 pixels. */
function tile(open, weight) {
  const has = (side) => open.includes(side);
  const pixels = [0, has("north"), 0, has("west"), open.length, has("east"), 0, has("south"), 0];
  return {
    weight,
    rotate: true,
    sockets: Object.fromEntries(["north", "east", "south", "west"].map((side) => [side, has(side) ? "path" : "hedge"])),
    image: { width: 3, height: 3, data: new Uint8Array(pixels.flatMap((isPath) => (isPath ? PATH : HEDGE))) },
  };
}

const model = tiledModel({
  tiles: {
    hedge: tile([], 1),
    end: tile(exits.end, 0.2),
    passage: tile(exits.passage, 1),
    bend: tile(exits.bend, 1),
    fork: tile(exits.fork, 0.3),
  },
});

const [width, height] = [32, 20];
const result = solve(model, {
  width,
  height,
  seed: 1,
  constraints: [
    border("hedge"),
    ban("hedge", { x: 1, y: 1, width: width - 2, height: height - 2 }),
    connected(exits, { loops: false }),
  ],
});
if (result.status !== "solved") throw new Error(result.reason);

await save("out/maze.png", result.map, { scale: 8 });
console.log("Saved out/maze.png");
