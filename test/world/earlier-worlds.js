// The worlds in which fixtures/edits-0.2.0.json was made. They must never change, so they use nothing of the gallery.
import { learn, minDistance, overlappingModel, share } from "tilewave";
import { cycle, slopes } from "./helpers.js";

const LEVEL = [
  "..............",
  ".[==]....~~...",
  ".|oo|...~~~~..",
  ".[==]...~~~~..",
  ".........~~...",
  "..T...........",
  "......[===]...",
  ".T.T..|ooo|.T.",
  "......|ooo|...",
  "..~~..[===]...",
  "..~~..........",
  "..............",
];

export const EARLIER_WORLDS = {
  "a tile set": { model: slopes(6), constraints: [minDistance("5", 3)] },
  "a share": { model: slopes(6), constraints: [share(["0", "1"], 0.6, { featureSize: 30 })] },
  "a learned model": { model: learn(LEVEL), constraints: [] },
  "an overlapping model": {
    model: overlappingModel(LEVEL, { n: 3, symmetry: 1, periodicInput: true }),
    constraints: [],
  },
  "a rhythm": { model: cycle(3), constraints: [] },
};

/** The example of the world in which fixtures/edits-0.2.0-side-view.json was made. */
export const SIDE_VIEW = [
  "........................................",
  "........................................",
  "..........ooo..............oo...........",
  "....oo....===.........o...====..........",
  "....==...............===................",
  "..............##..............#....##...",
  "....#.......####....#........###..####..",
  "########..##################..##########",
];
