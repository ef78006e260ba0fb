// A recipe as a Node script. It makes the same calls as workers/steps.ts.
import { examples } from "../../gallery/index.js";
import type { RgbaImage, Seed, SolveOptions } from "../../index.js";
import { colorsOf } from "./drawing.js";
import { seedOfEdit, type Pin, type Recipe } from "./recipe.js";

/** Keys are ours, and values may be the user's text. */
function literal(value: unknown): string {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return JSON.stringify(value);
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return members.length ? `{ ${members.map(([key, member]) => `${key}: ${literal(member)}`).join(", ")} }` : "{}";
}

const list = (items: readonly string[]): string => `[\n${items.map((item) => `  ${item},\n`).join("")}]`;

const LETTERS = ".#oxabcdefghijklmnpqrstuvwyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const FIRST_IDEOGRAPH = 0x4e00;

function drawingCode(sample: RgbaImage): string[] {
  const { width, height } = sample;
  const pixels = colorsOf(sample);
  const letters = new Map(
    [...new Set(pixels)].map((color, i) => [color, LETTERS[i] ?? String.fromCharCode(FIRST_IDEOGRAPH + i)]),
  );
  const text = pixels.map((color) => letters.get(color)).join("");
  return [
    `const rows = ${list(Array.from({ length: height }, (_, y) => literal(text.slice(y * width, (y + 1) * width))))};`,
    `const colors = { ${Array.from(letters, ([color, letter]) => `"${letter}": "${color.slice(1)}"`).join(", ")} };`,
    `const data = Buffer.from(rows.join("").replace(/./g, (letter) => colors[letter]), "hex");`,
    `const sample = { width: ${width}, height: ${height}, data };`,
  ];
}

/** Lines that define `model`, and what they import by module. */
interface ModelCode {
  lines: string[];
  core?: string;
  node?: string;
}

function modelCode({ source, reading }: Recipe): ModelCode {
  const learning = (core: string, sample: string, before: string[] = []): ModelCode => ({
    lines: [...before, `const model = ${core}(${sample}, ${literal(reading)});`],
    core,
  });
  if (source.kind === "files") {
    const paths = source.paths.length === 1 ? source.paths[0] : source.paths;
    const lines = [`const { model, options: job } = await loadJob(${literal(paths)}, ${literal(reading)});`];
    return { lines, node: "loadJob" };
  }
  if (source.kind === "drawing") return learning("overlappingModel", "sample", drawingCode(source.sample));
  const { kind } = examples[source.name];
  if (kind === "tiled") return { lines: [`const model = examples.${source.name}.model();`] };
  return learning(kind === "learned" ? "learn" : "overlappingModel", `examples.${source.name}.sample`);
}

/** `options` are those that the map was solved with. */
export function writeCode(recipe: Recipe, options: SolveOptions & { seed: Seed }): string {
  const { source, pins, edits } = recipe;
  const { width, height, depth, periodic, seed } = options;
  const { lines, core, node } = modelCode(recipe);
  const stated = literal({ width, height, depth, periodic, seed });
  const pinCode = ({ name, x, y }: Pin): string => `pin(${literal(name)}, ${literal({ x, y })})`;
  function solveCode(members: string[], constraints: string[]): string {
    if (constraints.length === 0) return "solve(model, options)";
    const all = [...(options.constraints?.length ? ["...job.constraints"] : []), ...constraints];
    return `solve(model, { ${["...options", ...members].join(", ")}, constraints: ${list(all)} })`;
  }
  const hasPins = [recipe, ...edits].some(({ pins }) => pins.length > 0);
  const importOf = (module: string, ...names: unknown[]): string =>
    `import { ${names.filter(Boolean).join(", ")} } from "${module}";`;
  return [
    importOf("tilewave", edits.length > 0 && "inpaint", core, hasPins && "pin", "solve"),
    ...(source.kind === "example" ? [importOf("tilewave/gallery", "examples")] : []),
    importOf("tilewave/node", node, "save"),
    "",
    ...lines,
    `const options = ${source.kind === "files" ? stated.replace("{", "{ ...job,") : stated};`,
    `${edits.length > 0 ? "let" : "const"} result = ${solveCode([], pins.map(pinCode))};`,
    ...edits.map(({ area, pins }, index) => {
      const constraints = [`inpaint(result.map, ${literal(area)})`, ...pins.map(pinCode)];
      return `result = ${solveCode([`seed: ${literal(seedOfEdit(seed, index))}`], constraints)};`;
    }),
    'await save("map.png", result.map);',
    "",
  ].join("\n");
}
