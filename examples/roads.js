// A road map from lists of what may lie beside each tile.
import { border, solve, tiledModel, toText } from "tilewave";

// Tiles by what they show on their west side, and on their north side.
const roadWest = ["─", "┐", "┘", "┬", "┴", "┤", "┼"];
const noRoadWest = [" ", "│", "┌", "└", "├"];
const roadNorth = ["│", "└", "┘", "├", "┤", "┴", "┼"];
const noRoadNorth = [" ", "─", "┌", "┐", "┬"];

// Lists for east and south are enough: those for west and north follow from them.
const model = tiledModel({
  tiles: {
    " ": { weight: 30, neighbors: { east: noRoadWest, south: noRoadNorth } },
    "─": { weight: 30, neighbors: { east: roadWest, south: noRoadNorth } },
    "│": { weight: 10, neighbors: { east: noRoadWest, south: roadNorth } },
    "┌": { neighbors: { east: roadWest, south: roadNorth } },
    "┐": { neighbors: { east: noRoadWest, south: roadNorth } },
    "└": { neighbors: { east: roadWest, south: noRoadNorth } },
    "┘": { neighbors: { east: noRoadWest, south: noRoadNorth } },
    "├": { neighbors: { east: roadWest, south: roadNorth } },
    "┤": { neighbors: { east: noRoadWest, south: roadNorth } },
    "┬": { neighbors: { east: roadWest, south: roadNorth } },
    "┴": { neighbors: { east: roadWest, south: noRoadNorth } },
    // A crossing must be followed by straight road.
    "┼": { weight: 4, neighbors: { east: ["─"], south: ["│"] } },
  },
});

const result = solve(model, { width: 72, height: 20, seed: 1, constraints: [border(" ")] });
if (result.status !== "solved") throw new Error(result.reason);

console.log(toText(result.map));
