import { tileMap } from "tilewave";
import { readCsv, readJob, readMap, readText, writeCsv, writeText } from "tilewave/formats";
import { describe, expect, test } from "vitest";
import { fileOf, memoryFiles, namesOf, SAVED_FORMS, textOf } from "../support/files.js";

const csv = (text, options) => namesOf(readCsv(fileOf("a.csv", text), options));
const text = (content, options) => namesOf(readText(fileOf("a.txt", content), options));
const words = (...rows) => rows.map((row) => row.split(" "));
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
    ["[1,1],\n[1,12]", "a.csv:1: the rows are in brackets"],
    ['map = [\n  ["a", "b"],\n  ["b", "a"]\n]', "a.csv:2: the rows are in brackets"],
    ["a,b;c\nd,e;f", 'a.csv:1: the rows can be read as names between ";" or as names between ","; set the option'],
    ["sea land\nsea\nsea land", /a.csv:2: this row has 1 cells.*"separator"/],
    ['"My map","",""\n"a","b","a"\n"b","a","a"', "a.csv:1: the first row (My map, , …) looks like a header"],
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
    ["spaces that an editor has stripped", "####\n# #\n #", letters("####", "# # ", " #  ")],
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

  test.each([
    ["SEA LAND SEA"],
    ["SEA LAND SEA", "SEA SEA LAND"],
    ["МОРЕ СУША", "СУША МОРЕ"],
    ["海洋 陆地", "陆地 海洋"],
    ["समुद्र भूमि", "भूमि समुद्र"],
    ["~ ~ sea", "# land ."],
    ["#ff0000 red", "red #ff0000"],
    ["1.5 -2", "-2 1.5"],
  ])("reads %j as names", (...rows) => expect(text(rows.join("\n"))).toEqual(words(...rows)));

  test.each([
    "XXXXX\nX   X\nX X X\nXXXXX",
    "#####\n# # #\n# # #\n# # #\n#####",
    "X   X\nX X X",
    '."".\n,..;\n; ..\n "" ',
    "|--|\n|ab|\n|--|",
    "    \n ## \n####",
    "木　木\n　木　",
  ])("reads %j as a drawing", (drawing) => expect(text(drawing)).toEqual(letters(...drawing.split("\n"))));

  test.each([
    ["XX XX\nXXX X", 'a.txt:1: the rows can be read as names between " " or as a drawing; set the option "separator"'],
    ["G WWW\nG   G\nWG  G\nG   G", "a.txt:1: the rows can be read as names between"],
    ["abc ab\nab cba", "a.txt:1: the rows can be read as names between"],
    ["sea sea sea\nsea land\nsea sea sea", /a.txt:2: this row has 2 cells, but line 1 has 3.*"separator"/],
    ["sea sea land\nsea mountain\nsea land sea", "a.txt:2: this row has 2 cells"],
    ["sea land\nsea", /a.txt:1: this line has words.*"separator"/],
    ["a b a\na b\na b a", "a.txt:2: this row has 2 cells"],
    ["1,,12\n1,3,2", "a.txt:1: cell 2 is empty"],
    ["[[1, 1],\n [1, 2]]", "a.txt:1: the rows are in brackets"],
    ["###\n# #\n\n###\n# #", /a.txt:3: this empty line may end a level or be a row of blanks.*"separator"/],
    ["####\n# #\n\n #", "a.txt:3: this empty line may end a level or be a row of blanks"],
    ["sea land\nsea\0 sea", "a.txt:2: this row holds the control character"],
    ["###\n#\t#\n###", "a.txt:2: this row has 2 cells"],
    ["##\n#\x1a", 'a.txt:2: a drawing cannot hold "\\u001a"'],
  ])("refuses %j", (content, message) => expect(() => text(content)).toThrow(message));

  test.each([
    ["none", "XX XX\nXXX X", letters("XX XX", "XXX X")],
    ["", "#,#\n.,.", letters("#,#", ".,.")],
    ["none", "##\n#\n\n##\n #", letters("##", "# ", "  ", "##", " #")],
    ["space", "XX XX\nXXX X", words("XX XX", "XXX X")],
    ["Tab", "a,b\tc", [["a,b", "c"]]],
    [":", 'a:"b:c"', [["a", "b:c"]]],
    [",", "sea\nsky", [["sea"], ["sky"]]],
  ])("takes the separator %j as an option, and from the first line", (separator, content, grid) => {
    expect(text(content, { separator })).toEqual(grid);
    expect(csv(content, { separator })).toEqual(grid);
    expect(text(`sep=${separator || "none"}\n${content}`)).toEqual(grid);
  });

  test.each([", ", '"', "\n", 1])("refuses the separator %j", (separator) => {
    expect(() => text("ab", { separator })).toThrow("separator must be");
  });

  test("takes the separator from a job, and refuses it for other files", async () => {
    const job = (model) => JSON.stringify({ tilewave: 2, model: { ...model, separator: "space" } });
    const files = memoryFiles({
      "a.txt": "XX X\nX XX",
      "file.json": job({ type: "file", path: "a.txt" }),
      "learned.json": job({ type: "learned", samples: ["a.txt"] }),
      "a.xml": "<set/>",
    });
    for (const name of ["file.json", "learned.json"])
      expect((await readJob(name, files)).model.tiles.map((tile) => tile.name)).toEqual(["XX", "X"]);
    expect(namesOf(await readMap("a.txt", files, { separator: "none" }))).toEqual(letters("XX X", "X XX"));
    await expect(readJob("a.xml", files, { separator: "," })).rejects.toThrow('"separator" does not apply');
  });

  const ROOM = "#####\n# @ #\n#####";
  test.each(["; first", "// A", "Title: The room", "Level 12", "```text"])("skips the title %j", (title) => {
    expect(text(`${title}\n\n${ROOM}\nAuthor: me`)).toEqual(letters(...ROOM.split("\n")));
    expect(text(`${title}\nsea land\nland sea`)).toEqual(words("sea land", "land sea"));
  });

  test.each([
    [`Cellar\n${ROOM}`, "a.txt:1: this line has words"],
    [`1\n${ROOM}`, "a.txt:1: this line has words"],
    [`# my room\n${ROOM}`, "a.txt:1: this line has words"],
    [`${ROOM}\nby somebody`, "a.txt:4: this line has words"],
    [`Vault\n${ROOM}`, "a.txt:1: the first row (V, a, u…) looks like a header"],
    ["type octile\nheight 2\nwidth 3\nmap\n..@\n@..", "a.txt:1: this line has words"],
    ["My first map\nsea sea sea\nsea land sea", "a.txt:1: the first row (My, first, map…) looks like a header"],
    ["3 2\n1 1 1\n1 2 1", "if line 1 is a title, remove it"],
  ])("makes no tiles of the words in %j", (content, message) => expect(() => text(content)).toThrow(message));

  test.each([
    ["titles", `; 1\n${ROOM}\n; 2\n####\n#  ##\n#####\n#####`, ["5×3", "5×4"]],
    ["titles below them", `${ROOM}\nTitle: a\n\n${ROOM}\nTitle: b\n`, ["5×3", "5×3"]],
    ["empty lines", "##\n#.\n##\n\n\n...\n.#.\n...\n", ["2×3", "3×3"]],
    ["empty lines between names", `${"sea land\n".repeat(3)}\n${"sea land sea\n".repeat(3)}`, ["2×3", "3×3"]],
    ["nothing but a stray empty line", "##\n#.\n\n..\n.#\n##", ["2×5"]],
    ["nothing but double spacing", ROOM.replaceAll("\n", "\r\r\n"), ["5×3"]],
  ])("takes levels divided by %s as samples", async (_, content, sizes) => {
    const { model } = await readJob("a.txt", memoryFiles({ "a.txt": content }));
    expect(model.examples.grids.map(({ width, height }) => `${width}×${height}`)).toEqual(sizes);
  });

  test("does not take a collection for one map", () => {
    expect(() => text("##\n; next\n..")).toThrow("a.txt: one map is needed, but titles or empty lines divide");
  });

  test("reads long rows of characters that combine, wherever they fall", () => {
    const kinds = ["👍🏽", "🇫🇷", "👨‍👩‍👧", "ж", "e\u0301", "🇫🇷"];
    const row = Array.from({ length: 70_000 }, (_, x) => kinds[(x + (x >> 4)) % kinds.length]);
    row[300] = `a${"\u0301".repeat(1000)}`;
    expect(text(row.join(""))).toEqual([row]);
  });

  test("refuses rows of different lengths", () => {
    expect(() => text("abc\nab\nabc")).toThrow("a.txt:2: this row has 2 cells, but line 1 has 3");
    expect(() => text("My first map\nabc\nabc")).toThrow(
      'a.txt:1: this line has words, and the rows differ in length; start a title with "; "',
    );
  });

  test("refuses too many rows, and too long a row", () => {
    expect(() => text("\n".repeat(2 ** 21 + 1))).toThrow("rows are more than the limit");
    expect(() => text("a".repeat(2 ** 24 + 1))).toThrow("characters in a row are more than the limit");
  });

  test("writes characters plainly, and longer names with commas", () => {
    expect(textOf(writeText(mapOf(["#", "."], 2, [0, 1, 1, 0])))).toBe("#.\n.#\n");
    expect(textOf(writeText(mapOf(["#", ""], 2, [0, 1, 1, 0])))).toBe("sep=none, blank=hole\n# \n #\n");
    expect(textOf(writeText(mapOf(["#", " "], 2, [0, 1, 1, 0])))).toBe("# \n #\n");
    expect(textOf(writeText(mapOf(["#", ","], 3, [0, 1, 0])))).toBe("sep=none\n#,#\n");
    expect(textOf(writeText(mapOf(["sea", "."], 2, [0, 1, 1, 0])))).toBe("sea, ., \n., sea, \n");
  });
});
