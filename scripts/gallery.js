// Redraws the pictures of the README and the manual from the built-in examples. Run it with `npm run gallery`.
import { examples } from "tilewave/gallery";
import { save } from "tilewave/node";
import { gallery } from "./gallery/examples.js";
import { levels, novelties, overworld, playable, tiles, villages, world } from "./gallery/guides.js";
import { hero } from "./gallery/hero.js";
import { framed } from "./gallery/page.js";

const write = (name, image) => save(new URL(`../docs/images/${name}.png`, import.meta.url), image);

await save(new URL("../examples/overworld/tiles.json", import.meta.url), examples.overworld.model());

const pages = { levels, learn: villages, novelty: novelties, tiles, playable, overworld, world, gallery };
for (const [name, draw] of Object.entries(pages)) await write(name, framed(await draw()));
await write("hero", hero());
