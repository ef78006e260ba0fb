import { GifReader } from "omggif";
import { solve, toImage } from "tilewave";
import { collapseFrames, writeGif } from "tilewave/formats";
import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";
import { bytesOf, picture, samePicture } from "../support/files.js";

/** What a viewer shows for each frame, and for how many milliseconds. */
function play(output) {
  const reader = new GifReader(bytesOf(output));
  const { width, height } = reader;
  const data = new Uint8ClampedArray(width * height * 4);
  expect(reader.loopCount()).toBe(0);
  return Array.from({ length: reader.numFrames() }, (_, index) => {
    reader.decodeAndBlitFrameRGBA(index, data);
    const { delay, disposal } = reader.frameInfo(index);
    const shown = { image: { width, height, data: data.slice() }, ms: delay * 10 };
    if (disposal === 2) data.fill(0);
    return shown;
  });
}

test("frames keep their colours, their transparency and their times", () => {
  const frames = [
    picture("rg", "b."),
    picture("rg", "b."),
    picture("kg", "bw"),
    picture(".g", "bw"),
    picture("rr", ".."),
  ];
  const shown = play(writeGif(frames, { delay: 30, hold: 500 }));
  expect(shown.map(({ image }) => image)).toEqual(frames);
  expect(shown.map(({ ms }) => ms)).toEqual([30, 30, 30, 30, 500]);
});

test("more colours than a GIF holds become near ones", () => {
  const data = new Uint8ClampedArray(64 * 64 * 4).map((_, at) => [at & 255, (at >> 8) * 4, 9, 255][at % 4]);
  const [{ image }] = play(writeGif([{ width: 64, height: 64, data }]));
  expect(Math.max(...data.map((value, at) => Math.abs(value - image.data[at])))).toBeLessThan(32);
});

test.each(["caves", "pipes", "village"])("the collapse of %s ends in the map that solve gives", (name) => {
  const [model, options] = [examples[name].model(), { width: 12, height: 10, seed: 5 }];
  const shown = play(writeGif(collapseFrames(model, options, { frames: 8, scale: 2 })));
  const map = toImage(solve(model, options).map, { scale: 2 });
  expect(shown.length).toBeGreaterThan(4);
  expect(shown.length).toBeLessThanOrEqual(8);
  expect([shown[0], shown.at(-1)].map(({ image }) => samePicture(image, map))).toEqual([false, true]);
});

test("no frames, and frames of two sizes, are refused", () => {
  expect(() => bytesOf(writeGif([]))).toThrow("at least one frame");
  expect(() => bytesOf(writeGif([picture("r"), picture("rr")]))).toThrow("every frame must be 1×1");
});
