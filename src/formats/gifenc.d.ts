// The package has no types, and Node cannot import its names from the main file.
declare module "gifenc/dist/gifenc.esm.js" {
  export type Palette = number[][];
  export interface FrameOptions {
    palette: Palette;
    first: boolean;
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }
  export function GIFEncoder(options: { auto: boolean }): {
    writeHeader(): void;
    writeFrame(indexes: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array;
    reset(): void;
  };
  export function quantize(rgba: Uint8Array, maxColors: number): Palette;
  export function applyPalette(rgba: Uint8Array, palette: Palette): Uint8Array;
}
