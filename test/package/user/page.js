import { solve } from "tilewave";
import { readMap, writeCsv, writeSavedMap } from "tilewave/formats";
import { examples } from "tilewave/gallery";
import "./plain.js";

const { makeMaps } = window;

window.makeMaps = async () => {
  const { map } = solve(examples.pipes.model(), { width: 70, height: 40, seed: 5 });
  const saved = new Blob([...writeSavedMap(map, { name: "map.json" }).chunks]);
  const again = await readMap("map.json", { read: async () => new Uint8Array(await saved.arrayBuffer()) });
  return { ...(await makeMaps()), csv: await new Blob([...writeCsv(again).chunks]).text() };
};
