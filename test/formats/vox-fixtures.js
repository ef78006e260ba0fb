const integers = (...values) => Buffer.from(Int32Array.from(values).buffer);
const text = (value) => Buffer.concat([integers(Buffer.byteLength(value)), Buffer.from(value)]);

function field(value) {
  if (typeof value === "number") return integers(value);
  if (value instanceof Uint8Array) return value;
  return Buffer.concat([integers(Object.keys(value).length), ...Object.entries(value).flat().map(text)]);
}

export function chunk(id, ...fields) {
  const content = Buffer.concat(fields.map(field));
  return Buffer.concat([Buffer.from(id), integers(content.length, 0), content]);
}

/** `voxels` lists `[x, y, z, palette index]`. */
export const model = (size, voxels) =>
  Buffer.concat([chunk("SIZE", ...size), chunk("XYZI", voxels.length, Uint8Array.from(voxels.flat()))]);

export const transform = (id, child, frame = {}, attributes = {}, layer = 0) =>
  chunk("nTRN", id, attributes, child, -1, layer, 1, frame);
export const group = (id, ...children) => chunk("nGRP", id, {}, children.length, ...children);
export const shape = (id, number) => chunk("nSHP", id, {}, 1, number, {});

export const palette = (...colors) =>
  chunk(
    "RGBA",
    Buffer.concat(
      colors.map((rgb) => Buffer.from(`${rgb}ff`, "hex")),
      1024,
    ),
  );

export function vox(name, ...chunks) {
  const body = Buffer.concat(chunks);
  return {
    name,
    bytes: Buffer.concat([Buffer.from("VOX "), integers(150), Buffer.from("MAIN"), integers(0, body.length), body]),
  };
}

/** A reader of its own for unturned scenes: the colour at each `"x,y,z"`, counted from the lowest corner of the models. */
export function decode(bytes) {
  const models = [];
  const places = [];
  let colors;
  for (let at = 20; at < bytes.length; at += 12 + bytes.readInt32LE(at + 4)) {
    const id = bytes.toString("latin1", at, at + 4);
    const content = bytes.subarray(at + 12, at + 12 + bytes.readInt32LE(at + 4));
    if (id === "SIZE") models.push({ size: [0, 4, 8].map((offset) => content.readInt32LE(offset)) });
    if (id === "XYZI") models.at(-1).voxels = content.subarray(4);
    if (id === "RGBA") colors = content;
    if (id === "nTRN" && content.includes("_t"))
      places.push(content.toString("latin1", content.indexOf("_t") + 6).split(" "));
  }
  const corners = models.map(({ size }, index) => size.map((side, axis) => places[index][axis] - Math.floor(side / 2)));
  const low = [0, 1, 2].map((axis) => Math.min(...corners.map((corner) => corner[axis])));
  const voxels = new Map();
  for (const [index, { voxels: list }] of models.entries()) {
    for (let at = 0; at < list.length; at += 4) {
      const place = low.map((least, axis) => corners[index][axis] - least + list[at + axis]);
      voxels.set(place.join(), `#${colors.toString("hex", 4 * list[at + 3] - 4, 4 * list[at + 3])}`);
    }
  }
  return { sizes: models.map(({ size }) => size), voxels };
}
