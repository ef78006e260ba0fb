// Solves the job overworld.json, and draws it with a pixel for each cell.
import { solve } from "tilewave";
import { loadJob, save } from "tilewave/node";

const { model, options } = await loadJob(new URL("overworld.json", import.meta.url));
export const { map, shares } = solve(model, options);
for (const { names, reached } of shares) console.log(`${names}: ${Math.round(100 * reached)}%`);

const laid = { towns: "#dc2b1d", roads: "#5c3a1a", rivers: "#1f5fd0", springs: "#1f5fd0" };
const sea = { deep: "#24528f", shallows: "#3f8fc9", coast: "#ecd9a0", beach: "#ecd9a0" };
export const colors = { ...laid, ...sea, meadows: "#86bf5c", woods: "#35794b", mountains: "#8b8a93" };
await save("out/overworld.png", map, { colors });
