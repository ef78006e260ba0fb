// Rhyming verse, learned from verse.txt. A tile is a syllable, and a row of the map is a line.
import { readFile } from "node:fs/promises";
import { only, overlappingModel, pin, solve, toText } from "tilewave";

const text = await readFile(new URL("verse.txt", import.meta.url), "utf8");

// Stressed syllables go in capitals, so that they stay on the beat: "the morn-ing tide" is the, MORN-, ing, TIDE.
const stress = (syllable, place) => (place % 2 ? syllable.toUpperCase() : syllable.toLowerCase());
const lines = text.match(/\S.*/g).map((line) => line.match(/[^\s-]+-?/g).map(stress));

// Each line is a sample of one row. Windows of 2×1 learn which syllable may follow which.
const samples = lines.map((line) => [line]);
const model = overlappingModel({ samples }, { n: { x: 2, y: 1 }, symmetry: 1, periodicInput: false });

const [width, height] = [8, 4];
const openings = lines.map((line) => line[0]);
const stanzas = [
  ["SEA", "LIGHT", "FREE", "NIGHT"],
  ["HILL", "BAY", "STILL", "GREY"],
  ["STONE", "SAND", "LONE", "LAND"],
];

for (const [seed, rhymes] of stanzas.entries()) {
  const constraints = [
    only(openings, { x: 0, y: 0, width: 1, height }),
    ...rhymes.map((rhyme, y) => pin(rhyme, { x: width - 1, y })),
  ];
  const result = solve(model, { width, height, seed, constraints });
  if (result.status !== "solved") throw new Error(result.reason);
  console.log(toText(result.map).toLowerCase().replaceAll("- ", "") + "\n");
}
