export function painted(width, height, colorAt) {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let at = 0; at < width * height; at++) data.set(colorAt(at % width, Math.floor(at / width)), 4 * at);
  return { width, height, data };
}

export const pixelAt = ({ width, data }, x, y) => [...data.subarray(4 * (x + y * width), 4 * (x + y * width + 1))];

export const CLEAR = [0, 0, 0, 0];

/** Pictures of one size, side by side. */
export function gridOf(pictures, columns) {
  const { width, height } = pictures[0];
  return painted(columns * width, Math.ceil(pictures.length / columns) * height, (x, y) => {
    const picture = pictures[Math.floor(x / width) + columns * Math.floor(y / height)];
    return picture ? pixelAt(picture, x % width, y % height) : CLEAR;
  });
}
