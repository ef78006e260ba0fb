// The stages of pngjs's decoder. They are not its public interface, so package.json allows only its patch releases.

declare module "pngjs/lib/interlace.js" {
  export function getImagePasses(width: number, height: number): { width: number; height: number }[];
}

declare module "pngjs/lib/sync-reader.js" {
  export default class SyncReader {
    constructor(bytes: Buffer);
    read(length: number, onBytes: (bytes: Buffer) => void): void;
    process(): void;
  }
}

declare module "pngjs/lib/filter-parse.js" {
  export default class Filter {
    constructor(
      header: import("./file.js").PngHeader,
      ends: { read: import("pngjs/lib/sync-reader.js").default["read"]; write(row: Buffer): void; complete(): void },
    );
    start(): void;
  }
}

declare module "pngjs/lib/bitmapper.js" {
  export function dataToBitMap(rows: Buffer, header: import("./file.js").PngHeader): Buffer | Uint16Array;
}

declare module "pngjs/lib/format-normaliser.js" {
  export default function normalise(
    samples: Buffer | Uint16Array,
    info: import("./file.js").PngHeader & { palette: number[][]; transColor?: number[] },
  ): Buffer;
}
