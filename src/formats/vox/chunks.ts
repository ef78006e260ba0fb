/** The chunks of a MagicaVoxel file: a four-letter id, the size of the content, the size of the children, then both. */
import { checkLimit, fail, LIMITS, type SourceFile } from "../source.js";

/** The longest side of one model. Larger scenes are made of several. */
export const MODEL_SIDE = 256;
const MAX_CHUNKS = 2 ** 18;

export type Dictionary = Readonly<Record<string, string>>;

const decoder = new TextDecoder();
const encoder = new TextEncoder();

/** Reads the content of one chunk from front to back. */
export class Chunk {
  private at = 0;

  constructor(
    readonly id: string,
    readonly place: string,
    private readonly content: Uint8Array,
  ) {}

  bytes(length: number): Uint8Array {
    if (length < 0 || length > this.content.length - this.at) fail(this.place, "it ends early");
    return this.content.subarray(this.at, (this.at += length));
  }

  integer(): number {
    const [a, b, c, d] = this.bytes(4);
    return a | (b << 8) | (c << 16) | (d << 24);
  }

  list<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.integer(); left > 0; left--) {
      checkLimit(this.place, items.push(read()), "entries", MAX_CHUNKS);
    }
    return items;
  }

  dictionary(): Dictionary {
    const text = (): string => decoder.decode(this.bytes(this.integer()));
    return Object.fromEntries(this.list(() => [text(), text()]));
  }
}

/** The children of the MAIN chunk. */
export function* readChunks({ name, bytes }: SourceFile): Generator<Chunk> {
  checkLimit(name, bytes.length, "bytes", LIMITS.fileBytes);
  const idAt = (at: number): string => String.fromCharCode(...bytes.subarray(at, at + 4)).replace(/[^ -~]/g, "?");
  if (idAt(0) !== "VOX ") fail(name, 'this is not a MagicaVoxel file: it does not start with "VOX "');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

  function bounds(at: number, limit: number): { place: string; content: number; children: number; end: number } {
    const place = `${name}, chunk ${idAt(at)} at byte ${at}`;
    if (at + 12 > limit) fail(name, `the file is cut short at byte ${limit}`);
    const children = at + 12 + view.getUint32(at + 4, true);
    const end = children + view.getUint32(at + 8, true);
    if (end > limit) fail(place, `it runs to byte ${end}, but the file is cut short at byte ${limit}`);
    return { place, content: at + 12, children, end };
  }

  const main = bounds(8, bytes.length);
  if (idAt(8) !== "MAIN") fail(main.place, "the first chunk must be MAIN");
  for (let at = main.children, count = 1; at < main.end; count++) {
    checkLimit(name, count, "chunks", MAX_CHUNKS);
    const { place, content, children, end } = bounds(at, main.end);
    yield new Chunk(idAt(at), place, bytes.subarray(content, children));
    at = end;
  }
}

/** A number is stored in 32 bits. */
type Field = number | Dictionary;

const integer = (value: number): number[] => [0, 8, 16, 24].map((shift) => (value >> shift) & 255);

function encodeField(field: Field): number[] {
  if (typeof field === "number") return integer(field);
  const texts = Object.entries(field).flat();
  const encoded = texts.map((text) => [...encoder.encode(text)]);
  return [...integer(texts.length / 2), ...encoded.flatMap((bytes) => [...integer(bytes.length), ...bytes])];
}

/** A chunk with these fields. `more` bytes of content, and then `children` bytes, are to follow it. */
export function encodeChunk(id: string, fields: readonly Field[], more = 0, children = 0): Uint8Array {
  const content = fields.flatMap(encodeField);
  return Uint8Array.from([...encoder.encode(id), ...integer(content.length + more), ...integer(children), ...content]);
}
