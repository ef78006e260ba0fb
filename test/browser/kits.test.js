import { readFileSync } from "node:fs";
import { join } from "node:path";
import { solve } from "tilewave";
import { loadJob, save } from "tilewave/node";
import { expect, test } from "vitest";
import { COURSE, kitFiles, TOWN } from "../formats/gltf-fixtures.js";
import { describeInBrowser, PROJECT, useBrowser } from "../support/browser.js";
import { CORPUS, scratch, unpng } from "../support/files.js";

const [CELLS, PIXELS] = [12, 40];
const PAGE = `<!doctype html><body style="margin: 0">
<script type="importmap">{ "imports": { "three": "/node_modules/three/build/three.module.js" } }</script>`;

/** Without light, from above. */
const show = (base64) => `(async () => {
  const { MeshBasicMaterial, OrthographicCamera, WebGLRenderer } = await import("three");
  const { GLTFLoader } = await import("/node_modules/three/examples/jsm/loaders/GLTFLoader.js");
  const { scene } = await new GLTFLoader().loadAsync("data:model/gltf-binary;base64,${base64}");
  scene.traverse((mesh) => {
    if (mesh.material) mesh.material = new MeshBasicMaterial({ color: mesh.material.color, map: mesh.material.map });
  });
  const camera = new OrthographicCamera(-0.5, ${CELLS} - 0.5, 0.5, 0.5 - ${CELLS}, -9, 9);
  camera.rotation.x = -Math.PI / 2;
  const renderer = new WebGLRenderer({ preserveDrawingBuffer: true });
  renderer.setSize(${CELLS * PIXELS}, ${CELLS * PIXELS});
  renderer.setClearColor("white");
  renderer.render(scene, camera);
  return renderer.domElement.toDataURL().split(",")[1];
})()`;

const isRoad = (...color) => Math.max(...color) < 90;
const isLane = (red, green) => green > 1.5 * red;

describeInBrowser("three.js shows a kit's scene", () => {
  const open = useBrowser(PROJECT, { "/index.html": PAGE });

  async function expectToJoin(kit, isWay, weights) {
    const path = scratch()("scene.glb");
    const { model, options } = await loadJob(kit, { weights });
    await save(path, solve(model, { ...options, width: CELLS, height: CELLS, seed: 1 }).map);
    const picture = await (await open()).evaluate(show(readFileSync(path, "base64")));
    const { width, data } = unpng(Buffer.from(picture, "base64"));
    const wayAt = (x, y) => isWay(...data.subarray(4 * (x + y * width), 4 * (x + y * width) + 3));
    // A stop line may cover half of a road.
    const across = (middle, isAt) => isAt(middle - 4) || isAt(middle + 4);
    const seams = [];
    for (let seam = PIXELS; seam < width; seam += PIXELS) {
      for (let along = PIXELS / 2; along < width; along += PIXELS) {
        seams.push([seam - 1, seam].map((x) => across(along, (y) => wayAt(x, y))));
        seams.push([seam - 1, seam].map((y) => across(along, (x) => wayAt(x, y))));
      }
    }
    expect(seams.filter(([before, after]) => before !== after)).toEqual([]);
    expect(seams.filter(([before]) => before).length).toBeGreaterThan(15);
    expect(seams.filter(([before]) => !before).length).toBeGreaterThan(60);
  }

  test("of a town", async () => expectToJoin(scratch(await kitFiles(TOWN, { textured: true }))("kit"), isRoad));
  test("of a course", async () => expectToJoin(scratch(await kitFiles(COURSE, { shift: 0.5 }))("kit"), isLane));
  test.skipIf(!CORPUS)("of Kenney's city", () => expectToJoin(join(CORPUS, "kits/city"), isRoad));
  // These two hide their lanes from above.
  test.skipIf(!CORPUS)("of Kenney's minigolf", () =>
    expectToJoin(join(CORPUS, "kits/minigolf"), isLane, { tunnelWide: 0, windmill: 0 }),
  );
});
