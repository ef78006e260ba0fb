// The Never tool: pieces of the map that are to occur nowhere.
import { computed, effect } from "@preact/signals-core";
import type { Model } from "../../index.js";
import { lookOf, pictureOf } from "../look.js";
import { cutPiece, mapOfPiece, type Piece } from "../recipe/piece.js";
import { demands, model } from "../state.js";
import { byId, element, removable } from "../ui/dom.js";
import { spanOf } from "../ui/strokes.js";
import { swatch } from "../ui/swatch.js";
import { eraseTool } from "./brushes.js";
import { changeDemand } from "./edits.js";
import { tileAt, type Tool } from "./tool.js";

const nevers = computed(() => demands.value.nevers);

function chipOf(piece: Piece, of: Model): HTMLElement {
  const map = mapOfPiece(piece, of);
  const size = `${piece[0].length}×${piece.length}`;
  const drop = (): void => changeDemand("nevers", (all) => all.filter((each) => each !== piece));
  const look = map ? swatch(pictureOf(map, lookOf(of))) : element("small", {}, "other tiles");
  return removable(`Allow this ${size} piece again`, drop, look);
}

export const neverTool: Tool = {
  hint: () => "Drag a rectangle around something that you do not like. No map will have it.",
  takeUp: (of) => effect(() => byId("never-options").replaceChildren(...nevers.value.map((each) => chipOf(each, of)))),
  apply(stroke) {
    const piece = cutPiece(model.value!, spanOf(stroke), tileAt);
    if (piece.flat().some(({ name }) => name)) changeDemand("nevers", (all) => [...all, piece]);
  },
  marks: eraseTool.marks,
};
