import { TilewaveError } from "../../errors.js";
import type { Model, Tile } from "../../model/model.js";
import { cameFrom } from "../editor-data.js";
import { completer, refuseStack, type Draft } from "../layered/draft.js";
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

function draftOn(stage: Stage, model: Model, stacks: readonly Stack[]): Draft {
  const range = drawnRange(stage, "a scene has no size of its own, so draw two opposite corners");
  const filled = [...stage.slots.keys()].filter((slot) => stacks.some((stack) => stack[slot]));
  const grid = stackGridOf(stage, range, filled);
  const byStack = new Map(model.tiles.map((tile, index) => [stacks[index].join(), tile]));
  function tileOf(stack: Stack): Tile | undefined {
    if (!stack.some(Boolean)) return undefined;
    const tile = byStack.get(stack.join());
    if (tile) return tile;
    const { name, rotation, flipped } = nameOf(stack, stage);
    const what = `"${name}"${rotation || flipped ? ", turned or flipped in that way" : ""}`;
    const owner = listed(filled.map((slot) => stage.slots[slot])).slice(1, -1);
    return refuseStack(grid, stack, owner, what, "erase it, or move it to another layer");
  }
  const whole = stage.layoutAt(range.first);
  const layout = { ...whole, slots: filled.map((slot) => whole.slots[slot]) };
  function adopt(tile: Tile, index: number): Tile {
    if (!stacks[index]) return tile;
    const stack = filled.map((slot) => stacks[index][slot]);
    return { ...tile, data: stage.dataOf(stack, layout, tile, godotDataOf(tile)?.overhangs) };
  }
  return { map: gridToMap(grid, tileOf), complete: completer(grid, model, adopt) };
}
