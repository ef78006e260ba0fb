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

/** A tile set with one Wang set of two colours. `wangids` has eight digits for each tile. */
export const wangTileset = (type, wangids, more = "", probability = 1) =>
  `<tileset name="w" tilewidth="4" tileheight="4" tilecount="16" columns="4"><image source="t.png"/>${more}
<wangsets><wangset name="Land" type="${type}">
<wangcolor name="grass" color="#00ff00" tile="-1" probability="1"/>
<wangcolor name="sand" color="#ffff00" tile="-1" probability="${probability}"/>
${wangids.map((digits, id) => `<wangtile tileid="${id}" wangid="${[...digits]}"/>`).join("\n")}
</wangset></wangsets></tileset>`;

/** Tile n has sand at the corners whose bits it has: 1 north-east, 2 south-east, 4 south-west, 8 north-west. */
export const CORNERS = Array.from({ length: 16 }, (_, id) =>
  [0, 1, 2, 3].map((bit) => `0${1 + ((id >> bit) & 1)}`).join(""),
);

/** A map with one of everything that Tiled can store beside tiles. */
export const FURNISHED = tmx(
  3,
  2,
  `<properties>
  <property name="note">two&#10;lines &amp; more</property>
  <property name="lives" type="int" value="3"/>
  <property name="boss" type="class" propertytype="Enemy"><properties>
    <property name="flies" type="bool" value="true"/><property name="speed" type="float" value="1.5"/>
  </properties></property>
</properties>
${wangTileset(
  "corner",
  CORNERS,
  `<transformations hflip="1" preferuntransformed="1"/>
<tile id="1" type="shore" probability="0.5">
  <objectgroup draworder="index"><object id="1" x="0" y="1" width="2" height="2"/></objectgroup>
  <animation><frame tileid="1" duration="90"/><frame tileid="2" duration="90"/></animation>
</tile>`,
).replace("<tileset", '<tileset firstgid="1"')}
${TILESET.replace('firstgid="1"', 'firstgid="17"')}
<imagelayer id="1" name="Sky" offsetx="1"><image source="t.png"/></imagelayer>
${layer(
  [
    [17, 0, 0],
    [0, 0, 18],
  ],
  { id: 2, name: "Below" },
)}
<group id="3" name="World">
${layer(
  [
    [16, 0, 0],
    [0, 0, 1],
  ],
  { id: 4 },
)}
<objectgroup id="5" name="Things" color="#ff0000">
  <object id="1" name="door" gid="20" x="4" y="8" width="4" height="4"/>
  <object id="2" x="1" y="1"><polygon points="0,0 6.5,-1 3,5"/></object>
  <object id="3" x="6" y="0" width="5" height="4"><ellipse/></object>
  <object id="4" x="0" y="0" width="9" height="9" visible="0"><text wrap="1">a &lt; b</text></object>
</objectgroup>
</group>`,
  { nextlayerid: 6, nextobjectid: 5 },
);
