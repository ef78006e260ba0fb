// Compiled, never run. An editor offers the names that these types allow.
import { adjacentModel, ban, border, pin, solve, Solver, tiledModel, World } from "tilewave";
import { writeCsv } from "tilewave/formats";
import { examples } from "tilewave/gallery";
import { save } from "tilewave/node";
import { generateStore } from "tilewave/store";
import { WorldPool } from "tilewave/workers";

type Name = "grass" | "road";
type IsName<Type> = [Type, Name] extends [Name, Type] ? (0 extends 1 & Type ? false : true) : false;
declare function isName<Type>(name: Type): IsName<Type>;

const tiles = { grass: { weight: 8 }, road: {} };
const roads = tiledModel({ tiles, rules: [["grass", "road", "east"]] });
const size = { width: 4, height: 4 };
const corner = { x: 0, y: 0 };

const result = solve(roads, { ...size, fallback: "grass", constraints: [pin("road", corner), border(["grass"])] });
if (result.status === "solved") {
  isName(result.map.get(0, 0).name) satisfies true;
  writeCsv(result.map);
  save("map.png", result.map);
}
isName(new World(roads).get(0, 0).name) satisfies true;
new WorldPool(roads).region({ ...corner, ...size }).then((map) => isName(map.get(0, 0).name) satisfies true);

// Tags are words too, in rules and in constraints.
const shore = tiledModel({
  tiles: { sea: { tags: ["water"] }, sand: { tags: ["land", "dry"], neighbors: { east: ["water"] } }, rock: {} },
  exclude: [["water", "rock"]],
});
solve(shore, { ...size, fallback: "land", constraints: [ban("dry"), border(["water", "rock"])] });
new World(shore, { background: "water" });
// @ts-expect-error: no such tag
solve(shore, { ...size, constraints: [ban("wet")] });
// @ts-expect-error: no such tag
tiledModel({ tiles: { sea: { tags: ["water"] } }, exclude: [["wet", "sea"]] });

// Names that are not known in advance are any string.
solve(adjacentModel(["LS"]), { ...size, constraints: [pin("L", corner)] });
solve(examples.pipes.model(), size);

// @ts-expect-error: no such tile
tiledModel({ tiles, rules: [["grass", "raod", "east"]] });
// @ts-expect-error: no such tile
solve(roads, { ...size, fallback: "raod" });
// @ts-expect-error: no such tile
solve(roads, { ...size, constraints: [pin("raod", corner)] });
// @ts-expect-error: no such tile
new Solver(roads, { ...size, constraints: [border(["grass", "raod"])] });
// @ts-expect-error: no such tile
new World(roads, { constraints: [ban("raod", { ...corner, ...size })] });
// @ts-expect-error: no such tile
generateStore("map.zarr", roads, { ...size, constraints: [pin("raod", corner)] });
