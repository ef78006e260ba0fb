import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PNG } from "pngjs";
import { TilewaveError } from "tilewave";

export const [H, V, D, R] = [0x80000000, 0x40000000, 0x20000000, 0x10000000];

export const file = (name, content) => ({ name, bytes: Buffer.from(content) });

export const bytesOf = ({ chunks }) => Buffer.concat(Array.from(chunks, (chunk) => Buffer.from(chunk)));

/** `Files` over an object of paths, each with text or a picture. */
export function memory(contents) {
  const get = (path) => {
    if (Object.hasOwn(contents, path)) return contents[path];
    throw new TilewaveError("bad-input", `${path}: there is no such file`);
  };
  return { read: async (path) => Buffer.from(get(path)), image: async (path) => get(path) };
}

export const disk = {
  async read(path) {
    try {
      return readFileSync(path);
    } catch {
      throw new TilewaveError("bad-input", `${path}: there is no such file`);
    }
  },
  image: async (path) => PNG.sync.read(await disk.read(path)),
};

export function random(seed) {
  return (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * limit);
  };
}

/** Noise, so that any wrong cut, flip or shift shows. One pixel in `gaps` is transparent. */
export function picture(width, height, seed = 1, gaps = 0) {
  const next = random(seed);
  const data = new Uint8Array(4 * width * height);
  for (let at = 0; at < data.length; at += 4) {
    if (!gaps || next(gaps) > 0) data.set([next(256), next(256), next(256), 255], at);
  }
  return { width, height, data };
}

export const attributes = (values) =>
  Object.entries(values)
    .map(([key, value]) => ` ${key}="${value}"`)
    .join("");

export const layer = (rows, extra = {}) =>
  `<layer${attributes({ name: "Ground", width: rows[0].length, height: rows.length, ...extra })}>
<data encoding="csv">\n${rows.join(",\n")}\n</data></layer>`;

/** Sixteen tiles of 4×4, for `ART`. */
export const TILESET = `<tileset firstgid="1" name="t" tilewidth="4" tileheight="4" tilecount="16" columns="4">
<image source="t.png" width="16" height="16"/></tileset>`;

export const ART = { "t.png": picture(16, 16, 1, 5) };

export const tmx = (width, height, body, extra = {}) =>
  `<?xml version="1.0" encoding="UTF-8"?>
<map${attributes({ version: "1.8", orientation: "orthogonal", width, height, tilewidth: 4, tileheight: 4, ...extra })}>
${body}
</map>`;

export const namesOf = (map, z = 0) =>
  Array.from({ length: map.height }, (_, y) => Array.from({ length: map.width }, (_, x) => map.get(x, y, z).name));

/** The gids of each layer of a TMJ text. */
export const gidsOf = (output) =>
  JSON.parse(bytesOf(output))
    .layers.filter(({ type }) => type === "tilelayer")
    .map(({ data }) => data);

/** Changes, cuts or repeats a few places of a file. */
export function mutate(bytes, next) {
  const inserts = ["0", "-1", "99999999999", "1e9", "4294967295", "0.5", '"', "<", "null", "[]", "{}", "__proto__", ""];
  let text = Buffer.from(bytes).toString("latin1");
  for (let count = 1 + next(3); count > 0; count--) {
    const at = next(text.length);
    const values = [...text.matchAll(/\d+|(?<==")[^"]*|"[^"]*"(?=[,}])|true|false/g)];
    const kind = next(values.length > 0 ? 8 : 4);
    if (kind === 0) text = text.slice(0, at) + text.slice(at + 1 + next(40));
    else if (kind === 1) text = text.slice(0, at) + text.slice(next(text.length)).slice(0, 30) + text.slice(at);
    else if (kind < 4) text = text.slice(0, at) + String.fromCharCode(next(256)) + text.slice(at + 1);
    else {
      const { index, 0: value } = values[next(values.length)];
      const other = next(2) ? inserts[next(inserts.length)] : values[next(values.length)][0];
      text = text.slice(0, index) + other + text.slice(index + value.length);
    }
  }
  return Buffer.from(text, "latin1");
}

/** Runs `work` in a folder that holds these files. */
export async function inFolder(contents, work) {
  const folder = mkdtempSync(join(tmpdir(), "tilewave-tiled-"));
  try {
    for (const [name, content] of Object.entries(contents)) store(join(folder, name), content);
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function store(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content.width ? PNG.sync.write({ ...content, data: Buffer.from(content.data) }) : content);
}

export function save(path, output) {
  store(path, bytesOf(output));
  for (const { name, image } of output.sideFiles ?? []) store(join(dirname(path), name), image);
  return path;
}

const env = { ...process.env, QT_QPA_PLATFORM: "offscreen" };

/** Under CI a missing Tiled fails the tests that need it. */
export const skipTiled = !process.env.CI && spawnSync("tmxrasterizer", ["--version"], { env }).error !== undefined;

/** What Tiled draws for a map. */
export function rasterize(path, folder = dirname(path), flags = []) {
  const target = join(folder, "rasterized.png");
  execFileSync("tmxrasterizer", ["--no-smoothing", ...flags, path, target], { env, stdio: "pipe" });
  return PNG.sync.read(readFileSync(target));
}

/** How many pixels differ by more than `tolerance`, as seen over black, or the two sizes if those differ. */
export function differences(a, b, tolerance = 0) {
  if (a.width !== b.width || a.height !== b.height) return `${a.width}×${a.height} and ${b.width}×${b.height}`;
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    let most = Math.abs(a.data[at + 3] - b.data[at + 3]);
    for (let channel = at; channel < at + 3; channel++) {
      most = Math.max(most, Math.abs(a.data[channel] * a.data[at + 3] - b.data[channel] * b.data[at + 3]) / 255);
    }
    if (most > tolerance) count++;
  }
  return count;
}
