import fc from "fast-check";
import { expect, test } from "vitest";
import { firstStray } from "../../src/model/map.ts";

test("the first cell that is no tile is found at any place, count and alignment", () => {
  const cases = fc.record({
    count: fc.integer({ min: 1, max: 256 }),
    numbers: fc.array(fc.nat(255), { maxLength: 40, size: "max" }),
    sound: fc.nat(40),
    offset: fc.nat(4),
  });
  fc.assert(
    fc.property(cases, ({ count, numbers, sound, offset }) => {
      const cells = Uint8Array.from(numbers, (number, at) => (at < sound ? number % count : number)).subarray(offset);
      expect(firstStray(cells, count)).toBe(cells.findIndex((cell) => cell >= count));
    }),
    { numRuns: 2000 },
  );
});
