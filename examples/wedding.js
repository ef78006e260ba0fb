// A seating plan on a graph: the cells are seats, and the tiles are guests.
import { count, pin, solve, tiledModel } from "tilewave";

const relatives = ["mother", "father", "aunt", "uncle", "cousin", "grandmother", "old flame"];
const guests = [
  ...["bride", "groom", "best man", "maid of honour"],
  ...relatives.flatMap((relative) => [`bride's ${relative}`, `groom's ${relative}`]),
];

/** The second sits on the right of the first. */
const together = [
  ["bride", "groom"],
  ["groom", "best man"],
  ["maid of honour", "bride"],
  ["bride's mother", "bride's father"],
  ["groom's aunt", "groom's uncle"],
];
/** Never at one table. */
const apart = [
  ["groom's mother", "groom's father"],
  ["bride's aunt", "bride's uncle"],
  ["bride's old flame", "groom"],
  ["groom's old flame", "bride"],
  ["bride's grandmother", "groom's grandmother"],
];

// Three round tables. Each seat has an edge to the next on its right, and one to every other seat of its table.
const [TABLES, SEATS] = [3, 6];
const edges = [];
for (let first = 0; first < TABLES * SEATS; first += SEATS) {
  for (let seat = 0; seat < SEATS; seat++) {
    edges.push([first + seat, first + ((seat + 1) % SEATS), "right"]);
    for (let other = 0; other < seat; other++) edges.push([first + seat, first + other, "same table"]);
  }
}

const pairs = guests.flatMap((a) => guests.map((b) => [a, b]));
const partsNobody = ([a, b]) => together.every(([left, right]) => (a === left) === (b === right));
const model = tiledModel({
  topology: { sides: { right: "left", "same table": "same table" } },
  tiles: guests,
  rules: [
    ...pairs.map((pair) => [...pair, "same table"]),
    ...pairs.filter(partsNobody).map((pair) => [...pair, "right"]),
  ],
  exclude: apart,
});

const result = solve(model, {
  graph: { nodes: TABLES * SEATS, edges },
  seed: 1,
  constraints: [pin("bride", { x: 1, y: 0 }), ...guests.map((guest) => count(guest, 1))],
});
if (result.status !== "solved") throw new Error(result.reason);

for (let table = 0; table < TABLES; table++) {
  const seated = Array.from({ length: SEATS }, (_, seat) => result.map.get(table * SEATS + seat, 0).name);
  console.log(`Table ${table + 1}: ${seated.join(", ")}`);
}
