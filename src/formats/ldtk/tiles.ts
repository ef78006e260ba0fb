/** The tile for a stack: its name, its tags and its look. */
import type { Tile, TileObject } from "../../model/model.js";
import { imageOf } from "../../model/pixels.js";
import { remember } from "../../remember.js";
import { saysPassable, saysSolid, SOLID } from "../solid.js";
import { paint, type Canvas } from "../sprites.js";
import { EMPTY } from "../margin.js";
import { pixelOf, type Art } from "./art.js";
import type { CellReader, LevelCells, Piece } from "./cells.js";
import type { GridMark, Mark } from "./layout.js";
import { layerDefinition, tilesetOf } from "./project.js";
import { autoTiles } from "./rules.js";
import type { LayerDefinition, Tileset } from "./schema.js";
import { blockingValues, groupOf, type Value } from "./solid.js";

export const nameOf = (pieces: readonly Piece[]): string => pieces.map(({ label }) => label).join("+") || EMPTY;

const isFirstCell = ({ box }: Piece & { box: { x: number; y: number } }): boolean => box.x === 0 && box.y === 0;

export const marksIn = (pieces: readonly Piece[]): Mark[] =>
  pieces.flatMap((piece): Mark | [] =>
    "mark" in piece ? piece.mark : isFirstCell(piece) ? { label: piece.label } : [],
  );

export const objectsIn = (pieces: readonly Piece[]): TileObject[] =>
  pieces.flatMap((piece) => ("entity" in piece && isFirstCell(piece) ? piece.object : []));

const valueOf = ({ intGridValues }: LayerDefinition, mark: GridMark): Value =>
  intGridValues.find(({ value }) => value === mark.value)!;

const enumTagsOf = ({ enumTags }: Tileset, id: number): string[] =>
  enumTags.filter(({ tileIds }) => tileIds.includes(id)).map(({ enumValueId }) => enumValueId);

/** The name in a tile's custom data, as `atlas.ts` writes it. Other custom data may be any text. */
function givenNameOf({ customData }: Tileset, id: number): string | undefined {
  const data = customData?.find(({ tileId }) => tileId === id)?.data;
  try {
    const { name } = Object(data && JSON.parse(data));
    return typeof name === "string" ? name : undefined;
  } catch {
    return undefined;
  }
}

/** What the project calls a piece, apart from its layer. */
function wordsOf(piece: Piece): (string | null | undefined)[] {
  if ("entity" in piece) return [piece.entity.identifier, ...piece.entity.tags];
  const { layer, tileset, mark } = piece;
  if (tileset) return [givenNameOf(tileset, mark.value), ...enumTagsOf(tileset, mark.value)];
  return [valueOf(layer, mark).identifier, groupOf(layer, valueOf(layer, mark))];
}

/** An entity has its tags on one cell only, so that counting them counts entities. */
function tagsOfPiece(piece: Piece): (string | null | undefined)[] {
  const { identifier } = piece.layer;
  if ("mark" in piece) return [...wordsOf(piece), identifier, `${identifier}:${piece.mark.value}`];
  const settings = piece.settings.map((setting) => `${piece.entity.identifier}.${setting}`);
  return isFirstCell(piece) ? [...wordsOf(piece), piece.object.tag, ...settings, identifier] : [];
}

function isSolid(piece: Piece): boolean {
  const [words, { layer }] = [wordsOf(piece), piece];
  if (words.some(saysSolid)) return true;
  if ("entity" in piece) return piece.settings.some((each) => each.endsWith("=true") && saysSolid(each.slice(0, -5)));
  if (piece.tileset) return saysSolid(layer.identifier) && !words.some(saysPassable);
  return blockingValues(layer).includes(valueOf(layer, piece.mark));
}

export function tagsOf(
  pieces: readonly Piece[],
  layers: readonly LayerDefinition[],
  shown: readonly string[],
): string[] {
  const blank = layers.filter((layer) => layer.type === "IntGrid" && !pieces.some((piece) => piece.layer === layer));
  const words = [...pieces.flatMap(tagsOfPiece), ...shown, ...blank.map(({ identifier }) => `${identifier}:0`)];
  if (pieces.some(isSolid) || shown.some(saysSolid)) words.push(SOLID);
  return [...new Set(words)].filter((word): word is string => !!word);
}

/** For each cell, the enum tags of the auto tiles that start from it. */
function autoTagsIn({ source, cellSize }: CellReader, { level, width }: LevelCells): Map<number, Set<string>> {
  const tags = new Map<number, Set<string>>();
  for (const layer of level.layerInstances!) {
    const tileset = tilesetOf(source, layer);
    if (!tileset?.enumTags.some(({ tileIds }) => tileIds.length > 0)) continue;
    const ratio = layerDefinition(source, layer.layerDefUid).gridSize / cellSize;
    const known = new Map<number, string[]>();
    for (const { t, d } of autoTiles(source, level, layer)) {
      const [x, y] = [d[1] % layer.__cWid, Math.floor(d[1] / layer.__cWid)].map((own) => Math.floor(own * ratio));
      for (const tag of remember(known, t, () => enumTagsOf(tileset, t))) {
        remember(tags, x + y * width, () => new Set()).add(tag);
      }
    }
  }
  return tags;
}

/** By the name of a stack, the enum tags that auto tiles give to every cell with it. */
export function autoTagsByName(reader: CellReader, grids: readonly LevelCells[]): Map<string, string[]> {
  const byName = new Map<string, string[]>();
  for (const grid of grids) {
    const tags = autoTagsIn(reader, grid);
    const names = grid.stacks.map((stack) => nameOf(reader.piecesOf(stack!)));
    grid.cells.forEach((stack, cell) => {
      const [earlier, here] = [byName.get(names[stack]), tags.get(cell)];
      if (earlier?.length === 0 || grid.marked[cell]) return;
      byName.set(names[stack], earlier?.filter((tag) => here?.has(tag)) ?? [...(here ?? [])]);
    });
  }
  return byName;
}

async function drawPiece(cell: Canvas, piece: Piece, art: Art, withPictures: boolean): Promise<void> {
  const { gridSize, displayOpacity } = piece.layer;
  if ("entity" in piece) {
    const [{ x, y, width, height }, size] = [piece.box, cell.width];
    return paint(
      cell,
      { image: art.frame(width * size, height * size, piece.entity.color), x: 0, y: 0 },
      x * size,
      y * size,
    );
  }
  const { mark, tileset } = piece;
  if (tileset && !withPictures) return;
  const image = tileset
    ? (await art.cutterOf(tileset))(mark.value, mark.flips, displayOpacity)
    : art.block(gridSize, gridSize, pixelOf(valueOf(piece.layer, mark).color));
  paint(cell, { image, x: 0, y: 0 }, mark.x * gridSize, mark.y * gridSize);
}

/** What the editor shows with its rules turned off. Plain values get a colour, so that `symmetry` leaves them as they are. */
export async function lookOf(
  pieces: readonly Piece[],
  cellSize: number,
  art: Art,
  withPictures: boolean,
): Promise<Pick<Tile, "color" | "image">> {
  const colors = pieces.map((piece) => {
    const isPlain = "mark" in piece && !piece.tileset && piece.layer.gridSize === cellSize;
    return isPlain && valueOf(piece.layer, piece.mark).color;
  });
  if (colors.every(Boolean)) return { color: colors.length > 0 ? `${colors.at(-1)}ff`.toLowerCase() : "#00000000" };
  const cell = art.block(cellSize, cellSize);
  for (const piece of pieces) await drawPiece(cell, piece, art, withPictures);
  return { image: imageOf(cellSize, cellSize, cell.pixels) };
}
