// Land (#), coast (.) and sea (~), learned from one island in a text file. Edit coast.txt and run this again.
import { solve, toText } from "tilewave";
import { load, save } from "tilewave/node";

// Every 3×3 patch of the new map will be one from the sample, perhaps turned or mirrored.
const model = await load(new URL("coast.txt", import.meta.url), { n: 3 });

const result = solve(model, { width: 72, height: 28, seed: 3 });
if (result.status !== "solved") throw new Error(result.reason);

console.log(toText(result.map));
await save("out/coast.png", result.map, { scale: 8, colors: { "#": "#5a9e4b", ".": "#f0dfa0", "~": "#2f7fc1" } });
