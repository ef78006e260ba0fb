import type { TileOptions } from "../../index.js";
import { tileSetExample } from "../example.js";
import { sheet, type Art } from "../picture.js";
import { tagTiles, tile } from "./tile.js";

/** The lines, with their characters in the palette. */
const LINES = Object.entries({ red: "r", blue: "w", yellow: "y" });

/** `1` and `2` stand for the colours of two lines. */
const art = sheet(`
  blank        block        park         line         curve        station      terminus     crossing     interchange
  ............ ............ ............ ....1111.... ....1111.... ....1111.... ....1111.... ....1111.... ....1111....
  ............ ............ ............ ....1111.... ....1111.... ....1111.... ....1111.... ....1111.... ....%%%%....
  ............ ..sss.ssss.. ...llllll... ....1111.... ....11111... ....%%%%.... ....1111.... ....1111.... ..%%%%%%%%..
  ............ ..sss.ssss.. ..llllllll.. ....1111.... .....11111.. ...%%%%%%... ...111111... ....1111.... ..%%....%%..
  ............ ..sss.ssss.. ..llgglgll.. ....1111.... .....1111111 ..%%%..%%%.. ..111..111.. 222.1111.222 2%%......%%2
  ............ ............ ..llggllll.. ....1111.... ......111111 ..%%....%%.. ..11....11.. 222.1111.222 2%%......%%2
  ............ ..ssss.sss.. ..llllllll.. ....1111.... .......11111 ..%%....%%.. ..11....11.. 222.1111.222 2%%......%%2
  ............ ..ssss.sss.. ..lllllggl.. ....1111.... .........111 ..%%%..%%%.. ..111..111.. 222.1111.222 2%%......%%2
  ............ ..ssss.sss.. ..llgllggl.. ....1111.... ............ ...%%%%%%... ...111111... ....1111.... ..%%....%%..
  ............ ..ssss.sss.. ...llllll... ....1111.... ............ ....%%%%.... ....1111.... ....1111.... ..%%%%%%%%..
  ............ ............ ............ ....1111.... ............ ....1111.... ............ ....1111.... ....%%%%....
  ............ ............ ............ ....1111.... ............ ....1111.... ............ ....1111.... ....1111....
`);

const inked = (rows: Art, first: string, second = first): Art =>
  rows.map((row) => row.replaceAll("1", first).replaceAll("2", second));

export const metro = tileSetExample("A transit map of three lines with stations and interchanges", () => {
  const tiles: Record<string, TileOptions> = {
    blank: tile(art.blank, "- - - -", 12),
    block: tile(art.block, "- - - -", 8),
    park: tile(art.park, "- - - -", 1),
  };
  LINES.forEach(([line, ink], index) => {
    const [other, otherInk] = LINES[(index + 1) % LINES.length];
    const both = `${line} ${other} ${line} ${other}`;
    tiles[`${line}-line`] = tile(inked(art.line, ink), `${line} - ${line} -`, 4, "I");
    tiles[`${line}-curve`] = tile(inked(art.curve, ink), `${line} ${line} - -`, 0.4, "L");
    tiles[`${line}-station`] = tile(inked(art.station, ink), `${line} - ${line} -`, 1.2, "I");
    tiles[`${line}-terminus`] = tile(inked(art.terminus, ink), `${line} - - -`, 0.01, "T");
    tiles[`${line}-${other}-crossing`] = tile(inked(art.crossing, ink, otherInk), both, 1, "I");
    tiles[`${line}-${other}-interchange`] = tile(inked(art.interchange, ink, otherInk), both, 1, "I");
  });
  const named = (pattern: string): string =>
    Object.keys(tiles)
      .filter((name) => name.match(pattern))
      .join(" ");
  const tags = {
    city: "blank block park",
    lines: named("-"),
    stops: named("station|terminus|interchange"),
    ...Object.fromEntries(LINES.map(([line]) => [line, named(line)])),
  };
  return { tiles: tagTiles(tags, tiles), exclude: [["stops", "stops"]] };
});
