import type { Tile } from "../../index.js";

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const duration = (ms: number): string =>
  ms < 1000 ? `${ms.toFixed(ms < 1 ? 2 : ms < 10 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(1)} s`;

export const percent = (share: number): string => (share > 0 && share < 0.01 ? "<1%" : `${Math.round(share * 100)}%`);

export const tileLabel = ({ name, rotation, flipped }: Tile): string =>
  `${name}${flipped ? ", flipped" : ""}${rotation ? `, turned ${rotation}°` : ""}`;
