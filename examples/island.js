// An island of hexagons that rises from the deep sea to snowy peaks.
import { border, connected, pin, solve, tiledModel, weigh } from "tilewave";
import { save } from "tilewave/node";

const colors = {
  deep: "#1f5c99",
  shallows: "#4aa3d4",
  beach: "#f0dfa0",
  meadow: "#8cc265",
  forest: "#3d8449",
  rock: "#8b8681",
  snow: "#f7f9fb",
};
const levels = Object.keys(colors);

// Each level has a socket in common with the one below it, and another with the one above.
const sides = ["northeast", "east", "southeast", "southwest", "west", "northwest"];
const tile = (name, level) => ({
  color: colors[name],
  sockets: Object.fromEntries(sides.map((side) => [side, [level, level + 1]])),
});
const model = tiledModel({
  topology: "hex",
  tiles: Object.fromEntries(levels.map((name, level) => [name, tile(name, level)])),
});

// Each level is most likely in a ring of its own around the peak.
const peak = { x: 18, y: 16 };
function ring(name, level) {
  const radius = 2.7 * (levels.length - 1 - level);
  return weigh(name, (x, y) => {
    const off = Math.sqrt((x - peak.x) ** 2 * 0.8 + (y - peak.y) ** 2) - radius;
    return 1 / (1 + (off * off * off * off) / 16);
  });
}

const result = solve(model, {
  width: 37,
  height: 33,
  seed: 1,
  constraints: [border("deep"), pin("snow", peak), connected(levels.slice(2)), ...levels.map(ring)],
});
if (result.status !== "solved") throw new Error(result.reason);

await save("out/island.png", result.map, { scale: 10 });
await save("out/island.json", result.map);
console.log("Saved out/island.png, and the map itself as out/island.json");
