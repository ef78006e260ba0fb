import { learn, likeness, platformer, route, solve, toImage } from "tilewave";
import { expect, test } from "vitest";
import { samePicture, scratch, unpng } from "../support/files.js";
import { ROOMS } from "./inputs.js";
import { eventually, pictureFromCode, SMALL } from "./page.js";

const percent = (share) => `${Math.round(100 * share)}%`;

export function designTests(open) {
  test("shows a dropped level beside new ones, from faithful to novel", async () => {
    const level = [0, 3, 5, 1]
      .flatMap((shift) => ROOMS.map((row) => row.repeat(6).slice(shift, shift + 40)))
      .join("\n");
    const app = await open(SMALL);
    await app.drop({ "rooms.txt": level });
    const cards = app.page.locator("#versions .version");
    await cards.first().waitFor();
    const size = {
      width: Number(await app.page.inputValue("#width")),
      height: Number(await app.page.inputValue("#height")),
    };
    for (const novelty of [0, 1]) {
      await app.page.fill("#compare-novelty", String(novelty));
      const model = learn(level, { novelty });
      const captions = [1, 2, 3].map((seed) => {
        const { windows } = likeness(model, solve(model, { ...size, seed }).map);
        return expect.stringContaining(`${seed > 1 ? `Seed ${seed}` : "This map"} ${percent(windows)} alike`);
      });
      await eventually(() => cards.allTextContents()).toEqual(["The example ", ...captions]);
    }
    expect(new Set(await cards.locator("canvas").evaluateAll((all) => all.map((each) => each.toDataURL()))).size).toBe(
      4,
    );

    await cards.last().click();
    expect(await app.page.isVisible("#map")).toBe(true);
    const { map } = solve(learn(level, { novelty: 1 }), { ...size, seed: 3 });
    expect(samePicture(unpng((await app.export("PNG"))[0]), toImage(map))).toBe(true);
  });

  test("follows a share, its feature size and a sketch", async () => {
    const app = await open("#example=terrain&width=32&height=32");
    const water = ({ cells, tiles }) => Array.from(cells, (tile) => tiles[tile].tags.includes("water"));
    const shore = (wet) => wet.filter((each, at) => at % 32 > 0 && each !== wet[at - 1]).length;
    await app.page.getByText("Add a share").click();
    await app.button("water");
    await app.page.getByLabel("Share of water", { exact: true }).fill("0.6");
    await app.enter("Feature size of water", 4);
    const fine = water(await app.tileMap());
    await app.enter("Feature size of water", 24);
    const coarse = water(await app.tileMap());
    const reached = coarse.filter(Boolean).length / coarse.length;
    expect(Math.abs(reached - 0.6)).toBeLessThan(0.05);
    expect(await app.text("#shares small")).toBe(`60%, got ${percent(reached)}`);
    expect(shore(coarse)).toBeLessThan(shore(fine) / 2);

    await app.button("Remove the share of water");
    await app.radio("Sketch");
    await app.radio("forest");
    await app.drag("#map", 32, [4, 6], [16, 6], [27, 6]);
    await app.radio("ocean");
    await app.drag("#map", 32, [4, 25], [16, 25], [27, 25]);
    const { names } = await app.map();
    const along = (y, name) => names[y].slice(4, 28).filter((each) => each === name).length;
    expect(Math.min(along(6, "forest"), along(25, "ocean"))).toBeGreaterThanOrEqual(20);
    const [saved, link, code] = await app.export("PNG", "Copy link", "Copy code");
    expect(samePicture(await pictureFromCode(code, scratch()), unpng(saved))).toBe(true);

    // Each stroke is one step back.
    await app.button("Undo");
    await app.button("Undo");
    expect(await app.page.isDisabled("#clear-edits")).toBe(true);
    await app.go(new URL(link).hash);
    expect(await app.export("PNG")).toEqual([saved]);
  });

  test("makes and shows a route from start to goal, from above and from the side", async () => {
    const app = await open("#example=kingdom&width=20&height=14");
    const solidNow = () =>
      app.page.locator("#route-tiles :checked").evaluateAll((all) => all.map(({ value }) => value));
    async function stepsOf(journey) {
      const { way } = route(await app.tileMap(), { ...journey, solid: await solidNow() });
      expect(await app.text("#summary")).toContain(`a way of ${way.length - 1} steps`);
      return way.length - 1;
    }
    const journey = { from: { x: 1, y: 1 }, to: { x: 18, y: 12 } };
    await app.radio("Route");
    await app.drag("#map", 20, [1, 1]);
    await app.says("#tool-hint", "Now click the goal");
    await app.drag("#map", 20, [18, 12]);
    await app.says("#summary", "a way of");
    await app.radio("Solid");
    expect(await solidNow()).toEqual(expect.arrayContaining(["river", "wall"]));
    expect(await solidNow()).not.toContain("bridge");
    expect(await stepsOf(journey)).toBeGreaterThanOrEqual(28);
    for (const end of ["b1d96f", "f3a0aa"]) expect(await app.count("#map", end)).toBeGreaterThan(0);

    await app.tick("#route-tiles", "field");
    await app.enter("At least", 40);
    expect(await solidNow()).toContain("field");
    expect(await stepsOf(journey)).toBeGreaterThanOrEqual(40);
    await app.button("New map");
    expect(await stepsOf(journey)).toBeGreaterThanOrEqual(40);
    const [saved, code] = await app.export("PNG", "Copy code");
    expect(samePicture(await pictureFromCode(code, scratch()), unpng(saved))).toBe(true);

    await app.go("#example=hills&width=40");
    await app.drag("#map", 40, [1, 2], [38, 9]);
    await app.says("#summary", "a way of");
    await app.radio("Solid");
    expect(await solidNow()).toContain("ground");
    const moves = platformer({ height: 3, length: 4 });
    expect(await stepsOf({ from: { x: 1, y: 2 }, to: { x: 38, y: 9 }, moves })).toBeGreaterThan(0);
  });
}
