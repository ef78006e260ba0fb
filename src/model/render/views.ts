import type { MapData } from "../map.js";
import { hexPitch, over, shade, tileStamps, type Stamps } from "./stamps.js";

/** Some whole rows of a picture, transparent until they are drawn. */
export interface Band {
  readonly pixels: Int32Array;
  readonly width: number;
  readonly top: number;
  readonly bottom: number;
}

/** One way to lay a map out as a picture. */
export interface View {
  readonly width: number;
  readonly height: number;
  draw(band: Band): void;
}

/** Draws a stamp over what is there, cut to the band. */
function overlay(band: Band, stamp: Int32Array, width: number, left: number, top: number): void {
  const { pixels } = band;
  const bottom = Math.min(band.bottom, top + stamp.length / width);
  for (let y = Math.max(band.top, top); y < bottom; y++) {
    let to = (y - band.top) * band.width + left;
    for (let from = (y - top) * width, end = from + width; from < end; from++, to++) {
      const pixel = stamp[from];
      if (pixel) pixels[to] = pixel >>> 24 === 255 ? pixel : over(pixel, pixels[to]);
    }
  }
}

/** One layer of square cells. */
export function flatView(map: MapData, stamps: Stamps): View {
  const { width, height } = stamps;
  const { cells, width: columns } = map;
  if (width * height === 1) {
    const palette = Int32Array.from(map.tiles, (_, tile) => stamps.of(tile)[0]);
    function drawPixels({ pixels, top }: Band): void {
      for (let i = 0, first = top * columns; i < pixels.length; i++) pixels[i] = palette[cells[first + i]];
    }
    return { width: columns, height: map.height, draw: drawPixels };
  }
  function draw({ pixels, top, bottom }: Band): void {
    const row: Int32Array[] = [];
    for (let y = top, to = 0; y < bottom; y++) {
      const line = (y % height) * width;
      if (line === 0 || y === top) {
        for (let x = 0, first = Math.floor(y / height) * columns; x < columns; x++)
          row[x] = stamps.of(cells[first + x]);
      }
      for (let x = 0; x < columns; x++) {
        const stamp = row[x];
        for (let from = line; from < line + width; from++) pixels[to++] = stamp[from];
      }
    }
  }
  return { width: columns * width, height: map.height * height, draw };
}

/** Pointy-topped hexagons, with odd rows half a cell to the east. */
export function hexView(map: MapData, stamps: Stamps): View {
  const { width, height } = stamps;
  const pitch = hexPitch(height);
  function draw(band: Band): void {
    for (
      let y = Math.max(0, Math.floor((band.top - height) / pitch) + 1);
      y < map.height && y * pitch < band.bottom;
      y++
    ) {
      const shift = y % 2 ? width >> 1 : 0;
      for (let x = 0; x < map.width; x++)
        overlay(band, stamps.of(map.cells[x + y * map.width]), width, shift + x * width, y * pitch);
    }
  }
  return {
    width: map.width * width + (map.height > 1 ? width >> 1 : 0),
    height: (map.height - 1) * pitch + height,
    draw,
  };
}

/** A volume from straight above. Lower layers are darker, so that heights can be told apart. */
export function topView(map: MapData, stamps: Stamps): View {
  const { width, height } = stamps;
  const { cells, depth } = map;
  const layer = map.width * map.height;
  const isVisible = remember(map, (tile) => stamps.of(tile).some((pixel) => pixel >>> 24));
  function draw({ pixels, top, bottom }: Band): void {
    for (let y = top, left = 0; y < bottom; y++) {
      const line = (y % height) * width;
      for (let x = 0; x < map.width; x++, left += width) {
        const column = x + Math.floor(y / height) * map.width;
        for (let z = depth - 1, covered = 0; z >= 0 && covered < width; z--) {
          const tile = cells[column + z * layer];
          if (!isVisible(tile)) continue;
          const stamp = stamps.of(tile);
          const light = 128 + Math.floor((128 * z) / (depth - 1));
          covered = 0;
          for (let i = 0; i < width; i++) {
            pixels[left + i] = over(pixels[left + i], shade(stamp[line + i], light));
            if (pixels[left + i] >>> 24 === 255) covered++;
          }
        }
      }
    }
  }
  return { width: map.width * width, height: map.height * height, draw };
}

/** Works something out once for each tile that it is asked about. */
function remember<Value>({ tiles }: MapData, compute: (tile: number) => Value): (tile: number) => Value {
  const known = new Array<Value | undefined>(tiles.length).fill(undefined);
  return (tile) => (known[tile] ??= compute(tile));
}

function meanPixel(pixels: Int32Array): number {
  const alpha = pixels.reduce((sum, pixel) => sum + (pixel >>> 24), 0);
  if (alpha === 0) return 0;
  const channel = (shift: number): number =>
    Math.round(pixels.reduce((sum, pixel) => sum + ((pixel >> shift) & 255) * (pixel >>> 24), 0) / alpha) << shift;
  return (Math.round(alpha / pixels.length) << 24) | channel(0) | channel(8) | channel(16);
}

/** A cube in a square of 4 units: its top is a rhombus 2 units high, above its south and east faces. */
function cubeStamp(pixel: number, unit: number): Int32Array {
  const size = 4 * unit;
  return new Int32Array(size * size).map((_, i) => {
    const across = (i % size) + 0.5 - 2 * unit;
    const [y, slope] = [Math.floor(i / size) + 0.5, Math.abs(across) / 2];
    if (y < slope || y > size - slope) return 0;
    return y < 2 * unit - slope ? pixel : shade(pixel, across < 0 ? 200 : 150);
  });
}

/** Cells as cubes of one colour, seen from above their south-east corner. */
export function isometricView(map: MapData, unit: number): View {
  const { width, height, depth, cells } = map;
  const stamps = tileStamps(map.tiles, map.topology);
  const pixelOf = remember(map, (tile) => meanPixel(stamps.of(tile)));
  const cubeOf = remember(map, (tile) => cubeStamp(pixelOf(tile), unit));
  const isSolid = (cell: number): boolean => pixelOf(cells[cell]) >>> 24 === 255;
  function draw(band: Band): void {
    for (let z = 0; z < depth; z++) {
      for (let y = 0; y < height; y++) {
        // The cube at x starts at the height of x + drop units.
        const drop = y + 2 * (depth - 1 - z);
        const end = Math.min(width, band.bottom / unit - drop);
        for (let x = Math.max(0, Math.floor(band.top / unit) - drop - 3); x < end; x++) {
          const cell = x + width * (y + height * z);
          if (pixelOf(cells[cell]) >>> 24 === 0) continue;
          const inside = x + 1 < width && y + 1 < height && z + 1 < depth;
          if (inside && isSolid(cell + 1) && isSolid(cell + width) && isSolid(cell + width * height)) continue;
          overlay(band, cubeOf(cells[cell]), 4 * unit, 2 * unit * (x + height - 1 - y), unit * (x + drop));
        }
      }
    }
  }
  return { width: 2 * unit * (width + height), height: unit * (width + height + 2 * depth), draw };
}
