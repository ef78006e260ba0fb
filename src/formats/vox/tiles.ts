import { badInput, checkBoolean, checkChoice, checkKeys } from "../../arguments.js";
import { tiledModel, type Model, type Rule, type TileOptions } from "../../index.js";
import { Orientations } from "../../topology/orientation.js";
import { GRIDS, type Step } from "../../topology/topology.js";
import { checkLimit, fail, type SourceFile } from "../source.js";
import { orient, topView, type VoxBlock } from "./block.js";
import { blockOf, MAX_TILE_VOXELS } from "./read.js";
import { readScene } from "./scene.js";

export interface VoxTilesOptions {
  /** What two faces must share to touch: the colour of each voxel (the default), or only where the voxels are. */
  readonly match?: "color" | "shape";
  /** Adds each tile's quarter turns about the vertical, where they differ. True by default. */
  readonly rotate?: boolean;
  /** By tile name. 1 by default. */
  readonly weights?: Readonly<Record<string, number>>;
  /** More pairs that may touch although their faces differ, as in `tiledModel`. They turn with their tiles. */
  readonly rules?: readonly Rule[];
}

/** A file with one object is named after itself. Of several, each has the name that it was given in MagicaVoxel. */
function readBlocks(files: readonly SourceFile[]): Map<string, VoxBlock> {
  const blocks = new Map<string, VoxBlock>();
  const sizeOf = ({ width, height, depth }: VoxBlock): string => `${width}×${height}×${depth}`;
  for (const file of files) {
    const { objects, paints } = readScene(file);
    const stem = file.name.replace(/^.*[\\/]|\.vox$/gi, "");
    for (const [index, object] of objects.entries()) {
      const name = objects.length === 1 ? stem : object.name || `${stem}${index + 1}`;
      if (blocks.has(name)) fail(file.name, `two tiles are named "${name}"; rename one`);
      const block = blockOf(file.name, { objects: [object], paints });
      const [[firstName, first] = [name, block]] = blocks;
      if (sizeOf(block) !== sizeOf(first)) {
        fail(
          file.name,
          `the tile "${name}" is ${sizeOf(block)}, but "${firstName}" is ${sizeOf(first)}; tiles need one size`,
        );
      }
      blocks.set(name, block);
      checkLimit(file.name, blocks.size * block.voxels.length, "voxels in all tiles", MAX_TILE_VOXELS);
    }
  }
  return blocks;
}

/** The outermost voxels along a step, as text. */
function faceOf({ width, height, depth, voxels, paints }: VoxBlock, [dx, dy, dz]: Step, byColor: boolean): string {
  const face: string[] = [];
  for (let z = dz > 0 ? depth - 1 : 0; z < (dz < 0 ? 1 : depth); z++) {
    for (let y = dy > 0 ? height - 1 : 0; y < (dy < 0 ? 1 : height); y++) {
      for (let x = dx > 0 ? width - 1 : 0; x < (dx < 0 ? 1 : width); x++) {
        const voxel = voxels[x + width * (y + height * z)];
        face.push(voxel === 0 ? "." : byColor ? paints[voxel - 1].color : "#");
      }
    }
  }
  return face.join("");
}

/** The turns of a block that differ: 1, 2 or 4. */
function formsOf(block: VoxBlock, rotate: boolean): VoxBlock[] {
  const forms = [block];
  for (const rotation of rotate ? [90, 180, 270] : []) {
    const turned = orient(block, { rotation, flipped: false });
    if (turned.voxels.every((voxel, at) => voxel === block.voxels[at])) break;
    forms.push(turned);
  }
  return forms;
}

/** Reads MagicaVoxel models of one size as 3D tiles, which may touch where their faces are equal. */
export function readVoxTiles(files: SourceFile | readonly SourceFile[], options: VoxTilesOptions = {}): Model {
  checkKeys(options, "options", ["match", "rotate", "weights", "rules"]);
  const byColor = checkChoice(options.match ?? "color", "match", ["color", "shape"]) === "color";
  const blocks = readBlocks([files].flat());
  const [first = badInput("readVoxTiles needs at least one file")] = blocks.values();
  const rotate = checkBoolean(options.rotate ?? first.width === first.height, "rotate");
  if (rotate && first.width !== first.height) badInput(`tiles of ${first.width}×${first.height} cannot be turned`);
  checkKeys(options.weights ?? {}, "weights", [...blocks.keys()]);
  const weights = new Map(Object.entries(options.weights ?? {}));

  // Faces are compared as they lie, so each form goes in as a tile of its own and gets its real name afterwards.
  const { sides, steps } = GRIDS.cube;
  const forms = new Map([...blocks].map(([name, block]) => [name, formsOf(block, rotate)]));
  const label = (name: string, turn: number): string => (turn === 0 ? name : `${name} turned by ${90 * turn}°`);
  const definitions = [...forms].flatMap(([name, turns]) =>
    turns.map((form, turn): [string, TileOptions] => {
      const sockets = Object.fromEntries(sides.map((side, index) => [side, faceOf(form, steps[0][index], byColor)]));
      const data = { name, rotation: 90 * turn, flipped: false, image: topView(form), data: { vox: turns[0] } };
      return [label(name, turn), { weight: weights.get(name), sockets, data }];
    }),
  );

  const { rules = [] } = options;
  if (!Array.isArray(rules) || rules.some((rule) => rule?.length !== 3))
    badInput("rules must be a list of [tile, tile, side]");
  const { sideAfter } = new Orientations(GRIDS.cube);
  function turned(tile: Rule[0], turn: number): string {
    const { name, rotation = 0 } = typeof tile === "string" ? { name: tile } : (tile ?? {});
    const count = forms.get(name)?.length ?? badInput(`a rule names the tile "${name}", which no file holds`);
    return label(name, (checkChoice(rotation, "rotation", [0, 90, 180, 270]) / 90 + turn) % count);
  }
  const turnedRules = (rules as Rule[]).flatMap(([a, b, side]) => {
    const index = sides.indexOf(checkChoice<string>(side, "the side of a rule", sides));
    return (rotate ? [0, 1, 2, 3] : [0]).map((turn): Rule => [
      turned(a, turn),
      turned(b, turn),
      sides[sideAfter[turn][index]],
    ]);
  });
  const model = tiledModel({ topology: "cube", tiles: Object.fromEntries(definitions), rules: turnedRules });
  return { ...model, tiles: model.tiles.map(({ data }) => data as Model["tiles"][number]) };
}
