export const KNOBS = memory.data<i32>([
  2, 8, 1, 64, 64, 1, 8, 2, 8, 0, 200, 3, 0, 0, 0, 0, 0, 0, 0, 1, 3, 500, 3000, 0, 0, 0, 0, 0, 0, 0,
]);


@inline
export function knob(i: i32): i32 {
  return load<i32>(KNOBS + (i << 2));
}
