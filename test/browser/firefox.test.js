import { verify } from "tilewave";
import { beforeAll, describe, expect, test } from "vitest";
import { describeInFirefox, runInFirefox } from "../support/firefox.js";
import { cases } from "./cases.js";

/** Firefox moves hot code from one compiler to the other when it likes, so each is tested alone. */
const COMPILERS = {
  baseline: { "javascript.options.wasm_optimizingjit": false },
  optimising: { "javascript.options.wasm_baselinejit": false },
};

describeInFirefox("the built package in Firefox", () => {
  const inNode = {};

  describe.each(Object.entries(COMPILERS))("with the %s compiler", (_, prefs) => {
    let inFirefox;
    beforeAll(async () => {
      // As text, because Vitest rewrites `import()`.
      inFirefox = await runInFirefox('return (await import("/test/browser/cases.js")).makeAll();', prefs);
    });

    test.each(Object.keys(cases))("%s is valid, and the same as in Node", (name) => {
      const { model, options, make } = cases[name];
      const expected = (inNode[name] ??= make());
      expect(inFirefox[name].error).toBeUndefined();
      const map = { ...expected, cells: expected.cells.constructor.from(inFirefox[name].cells) };
      expect(verify(model, map, options).slice(0, 3)).toEqual([]);
      const firstDifference = map.cells.findIndex((tile, cell) => tile !== expected.cells[cell]);
      expect(firstDifference).toBe(-1);
    });
  });
});
