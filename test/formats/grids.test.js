import fc from "fast-check";
import { tileMap } from "tilewave";
import { readCsv, readText, writeCsv, writeText } from "tilewave/formats";
import { describe, expect, test } from "vitest";
import { fileOf, namesOf, SAVED_FORMS, textOf } from "../support/files.js";

const csv = (text, options) => namesOf(readCsv(fileOf("a.csv", text), options));
const text = (content) => namesOf(readText(fileOf("a.txt", content)));
const letters = (...rows) => rows.map((row) => [...row]);

function mapOf(tiles, width, cells, depth = 1) {
  const forms = tiles.map((tile) => ({
    rotation: 0,
    flipped: false,
    ...(typeof tile === "string" ? { name: tile } : tile),
  }));
  const size = { width, height: cells.length / width / depth, depth };
  return tileMap({ ...size, tiles: forms, cells: Uint8Array.from(cells), topology: depth > 1 ? "cube" : "square" });
}

describe("CSV", () => {
  const clean = "grass,deep sea,-1\n7,grass,雪\n";
  const grid = [
    ["grass", "deep sea", "-1"],
    ["7", "grass", "雪"],
  ];

  test.each([
    ...Object.entries(SAVED_FORMS),
    ["semicolons", (file) => file.replaceAll(",", ";")],
    ["tabs", (file) => file.replaceAll(",", "\t")],
    ["tabs after commas", (file) => file.replaceAll(",", ",\t")],
    ["spaces around cells", (file) => file.replaceAll(",", " , ")],
    ["quotes with spaces around them", (file) => file.replace(/[^,\n]+/g, ' "$&" ')],
    ["a comma after each row but the last, as in a Tiled layer", (file) => file.replace("\n", ",\n")],
    ["empty rows and columns", (file) => `,,,,\n${file.replace(/^.+$/gm, ",$&,\n,,,,")}`],
    ["a sep= line", (file) => `sep=|\n${file.replaceAll(",", "|")}`],
    ["bars", (file) => file.replaceAll(",", "|")],
    ["spaces and quotes", (file) => file.replace("deep sea", '"$&"').replaceAll(",", " ")],
    ["old Mac line ends", (file) => file.replaceAll("\n", "\r")],
  ])("reads the same with %s", (_, change) => expect(csv(change(clean))).toEqual(grid));

  test("takes a comma between semicolons as a decimal point", () => {
    expect(csv("1,5;2\n2;1,5")).toEqual([
      ["1,5", "2"],
      ["2", "1,5"],
    ]);
  });

  test.each([
    ["a,b\n\na", "a.csv:3: this row has 1 cells, but line 1 has 2"],
    ["My map,,\na,b,c", /a.csv:2: .* if line 1 is a title, remove it/],
    ["a,b,c\na,,c", "a.csv:2: cell 2 is empty"],
    ['a,b\na,"b', "a.csv:2: the quote that opens cell 2 is never closed"],
    ['"a"b,c', "a.csv:1: cell 1 goes on after its closing quote"],
    ["\n,,\n", "a.csv: the file holds no cells"],
    ["z=0\na,b\na,b\nz=1\na,b", "layer z=1 has 1 rows, but the first has 2"],
  ])("refuses %j", (content, message) => expect(() => csv(content)).toThrow(message));

  const BODY = "1,1,2,1\n0,1,2,2\n1,1,0,1\n";
  test.each([
    [`\nA,B,C,D\n${BODY}`, "a.csv:2: the first row (A, B, C…) looks like a header"],
    [`0,1,2,3\n${BODY}`, "the first row (0, 1, 2…)"],
    ["y0,a,a\ny1,a,b\ny2,b,b", "the first column (y0, y1, y2…)"],
  ])("asks about the header of %j, unless a layer's heading stands above", (content, message) => {
    expect(() => csv(content)).toThrow(message);
    expect(csv(`z=0\n${content}`).join("\n")).toBe(content.trim());
  });

  test.each(["nw,n,ne\nw,c,e\nw,c,e\nsw,s,se", "0,1,2,3\n4,5,6,7\n8,9,10,11", "a,b,c\nc,c,c\nc,c,c"])(
    "sees no header in %j",
    (content) => expect(csv(content).join("\n")).toBe(content),
  );

  test("has one tile for a name, however its accents are stored", () => {
    expect(csv("cafe\u0301,caf\u00e9")).toEqual([["cafe\u0301", "cafe\u0301"]]);
  });

  test("leaves the empty cells of a partial map open", () => {
    expect(csv("a,,\n,,\n,,b\n\n", { partial: true })).toEqual([
      ["a", "", ""],
      ["", "", ""],
      ["", "", "b"],
    ]);
  });

  test("keeps a spreadsheet from running a name", () => {
    const map = mapOf(["=1+1", "@x", "-1", "+", '<b>&"', "a,b"], 6, [0, 1, 2, 3, 4, 5]);
    expect(textOf(writeCsv(map))).toBe(`'=1+1,'@x,-1,'+,"<b>&""","a,b"\n`);
  });

  test("writes turned tiles and layers, and reads them back", () => {
    const map = mapOf(["a", { name: "a", rotation: 90 }, { name: "b", flipped: true }], 2, [0, 1, 2, 0], 2);
    const written = textOf(writeCsv(map));
    expect(written).toBe("z=0\na,a@90\nz=1\nb@f0,a\n");
    expect(readCsv(fileOf("a.csv", written))).toMatchObject({ depth: 2, topology: "cube", tiles: map.tiles });
  });

  test("writes rows longer than a chunk", () => {
    const cells = Array.from({ length: 600_000 }, (_, i) => i % 3);
    const names = ["a", "longer name", "雪"];
    const expected = [0, 1].map(
      (y) =>
        cells
          .slice(y * 300_000, (y + 1) * 300_000)
          .map((tile) => names[tile])
          .join() + "\n",
    );
    expect(textOf(writeCsv(mapOf(names, 300_000, cells))) === expected.join("")).toBe(true);
  });
});

describe("text", () => {
  const clean = "#..#\n#~,#\n####\n";

  test.each(Object.entries(SAVED_FORMS))("reads the same with %s", (_, change) => {
    expect(text(change(clean))).toEqual(letters("#..#", "#~,#", "####"));
    expect(text(change("#####\n#   #\n# ###\n"))).toEqual(letters("#####", "#   #", "# ###"));
  });

  test.each([
    ["spaces that an editor has stripped", "####\n# #\n\n #", letters("####", "# # ", "    ", " #  ")],
    ["spaces at the edges of equal rows", " ##\n## ", letters(" ##", "## ")],
    [
      "characters of several code points",
      "👍🏽a\né🌲",
      [
        ["👍🏽", "a"],
        ["é", "🌲"],
      ],
    ],
    ["spaces between characters", "a b c\nc b a", letters("abc", "cba")],
    [
      "spaces between numbers",
      " 1 12\n-3  4",
      [
        ["1", "12"],
        ["-3", "4"],
      ],
    ],
    [
      "tabs between names",
      "sea\tland\nland\tsea",
      [
        ["sea", "land"],
        ["land", "sea"],
      ],
    ],
    [
      "the classic output",
      "t 0, t 1, \nt 6, grass 0, \n",
      [
        ["t", "t/270"],
        ["t/180f", "grass"],
      ],
    ],
  ])("reads %s", (_, content, grid) => expect(text(content)).toEqual(grid));

  test.each([",", ", ", ";", " ", "   "])("reads names and numbers with %j between them", (separator) => {
    for (const grid of [
      [
        ["sea", "sea", "land"],
        ["land", "sea", "sea"],
      ],
      [
        ["1", "12", "-1"],
        ["7", "1", "1"],
      ],
    ]) {
      expect(text(grid.map((row) => row.join(separator)).join("\n"))).toEqual(grid);
    }
  });

  test.each(["#,#,#\n.,.,.", "a,,ba\na,b,a", "XX XX\nXXX X", "abc ab\nab cba"])("reads %j as a drawing", (drawing) => {
    expect(text(drawing)).toEqual(letters(...drawing.split("\n")));
  });

  test("refuses rows of different lengths", () => {
    expect(() => text("abc\nab\nabc")).toThrow("a.txt:2: this row has 2 cells, but line 1 has 3");
    expect(() => text("My first map\nabc\nabc")).toThrow("if line 1 is a title, remove it");
  });

  test("refuses too many rows, and too long a row", () => {
    expect(() => text("\n".repeat(2 ** 21 + 1))).toThrow("rows are more than the limit");
    expect(() => text("a".repeat(2 ** 24 + 1))).toThrow("characters in a row are more than the limit");
  });

  test("writes characters plainly, and longer names with commas", () => {
    expect(textOf(writeText(mapOf(["#", "."], 2, [0, 1, 1, 0])))).toBe("#.\n.#\n");
    expect(textOf(writeText(mapOf(["#", ""], 2, [0, 1, 1, 0])))).toBe("# \n #\n");
    expect(textOf(writeText(mapOf(["sea", "."], 2, [0, 1, 1, 0])))).toBe("sea, ., \n., sea, \n");
  });
});

test.each([
  ["CSV", writeCsv, readCsv, 1],
  ["text with long names", writeText, readText, 2],
])("any names come back from %s", (_, write, read, minLength) => {
  const unit = fc.constantFrom(..."ab1 |,;\t\n\r\"'=+-@雪");
  const name = fc.oneof(
    fc.string({ unit, minLength, maxLength: 5 }),
    fc.constantFrom("__proto__", "=1+1", '<b>&"', "sep=;", "z=0", "room 1"),
  );
  const sizes = fc.integer({ min: 1, max: 4 });
  fc.assert(
    fc.property(fc.uniqueArray(name, { minLength: 1, maxLength: 6 }), sizes, sizes, (names, width, height) => {
      const map = mapOf(
        names,
        width,
        Array.from({ length: width * height }, (_, i) => i % names.length),
      );
      expect(namesOf(read(fileOf("a", textOf(write(map)))))).toEqual(namesOf(map));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
