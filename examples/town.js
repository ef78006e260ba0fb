// A 3D town of streets, houses and trees. Give it a size: node examples/town.js 256x16 (side × layers)
import { solve } from "tilewave";
import { save } from "tilewave/node";
import { townOf } from "./town-tiles.js";

const [side, depth = 16] = (process.argv[2] ?? "48").split("x").map(Number);
const { model, options } = townOf(side, depth);

const start = performance.now();
const result = solve(model, { ...options, seed: 1 });
if (result.status !== "solved") throw new Error(result.reason);
console.log(`Solved ${side}×${side}×${depth} in ${Math.round(performance.now() - start)} ms`);

await save("out/town.png", result.map, { view: "isometric", scale: side > 100 ? 2 : 5 });
await save("out/town.vox", result.map);
console.log("Saved out/town.png, and out/town.vox for MagicaVoxel");
