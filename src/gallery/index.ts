import type { Example } from "./example.js";
import { crypt } from "./levels/crypt.js";
import { hamlet } from "./levels/hamlet.js";
import { hills } from "./levels/hills.js";
import { village } from "./levels/village.js";
import { circuit, maze, weave } from "./samples/designs.js";
import { caves, dungeon, islands, town } from "./samples/maps.js";
import { reef, skyline } from "./samples/scenes.js";
import { kingdom } from "./tile-sets/kingdom.js";
import { metro } from "./tile-sets/metro.js";
import { overworld } from "./tile-sets/overworld.js";
import { pipes } from "./tile-sets/pipes.js";
import { terrain } from "./tile-sets/terrain.js";

export type { Example, LevelExample, SampleExample, TileSetExample } from "./example.js";

/** The built-in levels, samples and tile sets, by name. */
export const examples = {
  village,
  crypt,
  hills,
  hamlet,
  islands,
  caves,
  dungeon,
  town,
  reef,
  skyline,
  maze,
  weave,
  circuit,
  terrain,
  overworld,
  kingdom,
  metro,
  pipes,
} as const satisfies Record<string, Example>;

export type ExampleName = keyof typeof examples;
