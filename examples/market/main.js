// Shows a town of modules with three.js. Add ?seed=2 to the address for another.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { placements, solve } from "tilewave";
import { objectOf } from "./art.js";
import { model, options } from "./tiles.js";

const result = solve(model, { ...options, seed: new URLSearchParams(location.search).get("seed") ?? 1 });
if (result.status !== "solved") throw new Error(result.reason);

// A map's y runs south and its z upward. In three.js, z runs south and y upward.
export const town = new THREE.Group();
for (const { name, x, y, z, width, height, rotation } of placements(result.map)) {
  const object = objectOf(name);
  object.position.set(x + width / 2, z, y + height / 2);
  object.rotation.y = -THREE.MathUtils.degToRad(rotation);
  town.add(object);
}
town.position.set(-options.width / 2, 0, -options.height / 2);

const sun = new THREE.DirectionalLight("#fff3dc", 2);
sun.position.set(-14, 24, 12);
sun.castShadow = true;
sun.shadow.mapSize.set(2048, 2048);
sun.shadow.normalBias = 0.04;
Object.assign(sun.shadow.camera, { left: -22, right: 22, top: 22, bottom: -22 });
const scene = new THREE.Scene().add(town, sun, new THREE.HemisphereLight("#ffffff", "#b0a890", 1.6));
scene.background = new THREE.Color("#cfe6f2");

const camera = new THREE.PerspectiveCamera(28, innerWidth / innerHeight, 1, 300);
camera.position.set(22, 36, 36);
const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);

const controls = new OrbitControls(camera, renderer.domElement);
controls.addEventListener("change", () => renderer.render(scene, camera));
controls.target.set(0, -3, 0);
controls.update();
