// An overworld of 2048² cells: oceans where one noise is low, mountains where it is high, and woods between.
import { share, solve } from "tilewave";
import { examples } from "tilewave/gallery";
import { save } from "tilewave/node";

const height = { noise: 500 };
const depth = { ...height, min: 1, max: 0 };
export const { map, shares } = solve(examples.terrain.model(), {
  width: 2048,
  height: 2048,
  seed: 3,
  constraints: [
    share("water", 0.5, { field: depth }),
    share("deep", 0.38, { field: depth }),
    share("mountains", 0.05, { field: height }),
    share("woods", 0.17, { featureSize: 70 }),
    share("meadows", 0.25, { featureSize: 30 }),
  ],
});
for (const { names, reached } of shares) console.log(`${names}: ${Math.round(100 * reached)}%`);

const sea = { deep: "#24528f", shallows: "#3f8fc9", coast: "#ecd9a0", beach: "#ecd9a0" };
export const colors = { ...sea, meadows: "#86bf5c", woods: "#35794b", mountains: "#8b8a93" };
await save("out/overworld.png", map, { colors });
