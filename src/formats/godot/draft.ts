import { TilewaveError } from "../../errors.js";
import type { Model, Tile } from "../../model/model.js";
import { cameFrom } from "../editor-data.js";
import { completer, strayStack, type Draft } from "../layered/draft.js";
import { gridToMap, type Stack } from "../layered/stacks.js";
import { nameOf, type LevelOptions } from "../layered/tiles.js";
import { fail, type Files, type SourceFile } from "../source.js";
import { foreignLayers, type ForeignTile } from "./foreign.js";
import { godotDataOf, type Contents } from "./layout.js";
import { contentsOn } from "./merge.js";
import { NAME_DATA } from "./new-scene.js";
import type { Content, Palette } from "./palette.js";
import { orRefusal } from "./project.js";
import { drawnRange, stackGridOf } from "./read.js";
import { listed, namedLayers, openScene, stackable, Stage } from "./stage.js";
import { TileSet } from "./tile-set.js";

/** By the labels that a new scene gives to a model's tiles. */
const namesIn = (palette: Palette): ReadonlyMap<unknown, Content> =>
  palette instanceof TileSet
    ? new Map(Array.from(palette.tiles.values(), (tile) => [palette.customDataOf(tile).get(NAME_DATA), tile.content]))
    : palette.contents;

/** Finds tiles that did not come from Godot in a scene that was written for them. It has no item for the air. */
async function contentsByName(stage: Stage, { tiles, topology }: Model, files: Files): Promise<Contents[]> {
  const isCube = stage.grid.shape === "cube";
  if (isCube !== (topology.name === "cube") || Boolean(stage.lattice.stagger) !== (topology.name === "hex"))
    fail(stage.place, `the cells of this ${stage.grid.shape} grid do not touch as those of the model do`);
  const names = stage.palettes.map(namesIn);
  const contents = tiles.map(() => stage.slots.map((): Content | null => null));
  const free = new Set(stage.slots.keys());
  for (const layer of (await foreignLayers({ tiles, topology: topology.name }, files)).layers) {
    if (layer.tiles.length === 0) continue;
    const lacking = (slot: number): ForeignTile[] => layer.tiles.filter(({ label }) => !names[slot]?.has(label));
    const fitting = [...free].filter((slot) => lacking(slot).length < (isCube ? layer.tiles.length : 1));
    const slot = fitting.find((each) => stage.slots[each].name === layer.name) ?? fitting[0];
    if (!free.delete(slot)) {
      const hint = "draw on a scene that was generated from this model, or use a model that came from Godot";
      fail(stage.place, `no layer has the model's tile "${lacking([...free][0])[0].label}"; ${hint}`);
    }
    layer.indexes.forEach((index, id) => (contents[id][slot] = names[slot].get(layer.tiles[index]?.label) ?? null));
  }
  return contents;
}

/** Reads a partly drawn scene in the terms of the model that is to complete it. */
export async function readGodotDraft(
  file: SourceFile,
  files: Files,
  model: Model,
  { layers }: LevelOptions,
): Promise<Draft> {
  const scene = await openScene(file, files);
  const contentsOnStage = async (stage: Stage): Promise<Contents[]> =>
    cameFrom("godot", model) ? contentsOn(stage, model.tiles, files) : contentsByName(stage, model, files);
  const refusals: TilewaveError[] = [];
  for (const group of await stackable(namedLayers(scene, layers))) {
    const stage = await Stage.of(scene, group);
    const contents = await orRefusal(contentsOnStage(stage));
    if (contents instanceof TilewaveError) refusals.push(contents);
    else
      return draftOn(
        stage,
        model,
        contents.map((cells) => stage.pieces.stackOf(cells)),
      );
  }
  throw refusals[0];
}

const sizeOf = (stack: Stack): number => stack.filter(Boolean).length;

/**
 * The tile with the most of a stack's pieces and no others, such as the ground under a new thing. To terrains a tile that
 * has none is an empty cell, as it is in Godot. To a learned model it may be anything.
 */
function standInFor(drawn: Stack, { tiles, kind }: Model, stacks: readonly Stack[]): Tile | undefined {
  let [best, most] = [-1, kind === "tiled" ? -1 : 0];
  for (const [index, stack] of stacks.entries()) {
    const isPart = stack.every((piece, slot) => !piece || piece === drawn[slot]);
    if (isPart && sizeOf(stack) > most) [best, most] = [index, sizeOf(stack)];
  }
  return tiles[best];
}

/** What is drawn stays, even where the model lacks it. */
async function draftOn(stage: Stage, model: Model, stacks: readonly Stack[]): Promise<Draft> {
  const range = drawnRange(stage, "a scene has no size of its own, so draw two opposite corners");
  const filled = [...stage.slots.keys()].filter((slot) => stacks.some((stack) => stack[slot]));
  const grid = stackGridOf(stage, range, filled);
  const byStack = new Map(model.tiles.map((tile, index) => [stacks[index].join(), tile]));
  const drawn = grid.stacks.filter((stack): stack is Stack => Boolean(stack?.some(Boolean)));
  const strays = drawn.filter((stack) => !byStack.has(stack.join()));
  const tileOf = (stack: Stack): Tile | undefined =>
    stack.some(Boolean) ? (byStack.get(stack.join()) ?? standInFor(stack, model, stacks)) : undefined;
  const warnings = strays.slice(0, 1).map((stack) => {
    const { name, rotation, flipped } = nameOf(stack, stage);
    const what = `"${name}"${rotation || flipped ? ", turned or flipped in that way" : ""}`;
    const owner = listed(filled.map((slot) => stage.slots[slot])).slice(1, -1);
    return `${stage.place}: ${strayStack(grid, stack, owner, what)}; such cells stay, and their neighbours may not suit them`;
  });

  const whole = stage.layoutAt(range.first);
  const layout = { ...whole, slots: filled.map((slot) => whole.slots[slot]) };
  function onFilled(tile: Tile, stack: Stack | undefined): Tile {
    if (!stack) return tile;
    const own = filled.map((slot) => stack[slot]);
    return { ...tile, data: stage.dataOf(own, layout, tile, godotDataOf(tile)?.overhangs) };
  }
  const hasArt = model.tiles.some(({ image }) => image);
  const tiles = await stage.tilesOf(strays, whole, hasArt);
  const originals = new Map(strays.map((stack, nth) => [stack, onFilled(tiles[nth], stack)]));
  const complete = completer(grid, model, (tile, index) => onFilled(tile, stacks[index]), originals);
  // Godot paints the nearest tile where a terrain has none that fits, so few drawn levels obey their terrains.
  const fallback = model.kind === "tiled" ? byStack.get(stage.slots.map(() => 0).join())?.name : undefined;
  return { map: gridToMap(grid, tileOf), complete, warnings, fallback };
}
