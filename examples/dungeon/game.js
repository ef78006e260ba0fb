import * as Phaser from "phaser";
import { art } from "./art.js";
import { makeDungeon } from "./level.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const THINGS = { D: "door", k: "key", B: "boss", "@": "hero" };
const map = makeDungeon(new URLSearchParams(location.search).get("seed") ?? undefined);
const say = (text) => (document.getElementById("message").textContent = text);

function pictureAt(x, y) {
  const { name } = map.get(x, y);
  if (name !== "#") return name === "o" ? "pillar" : "floor";
  return y + 1 < map.height && map.get(x, y + 1).name !== "#" ? "wall" : "rock";
}

function create() {
  for (const [name, canvas] of Object.entries(art)) this.textures.addCanvas(name, canvas);
  const show = (name, x, y) => this.add.image(8 * x, 8 * y, name).setOrigin(0);
  const things = {};
  for (let y = 0; y < map.height; y++) {
    for (let x = 0; x < map.width; x++) {
      show(pictureAt(x, y), x, y);
      const name = THINGS[map.get(x, y).name];
      if (name) things[name] = show(name, x, y).setDepth(name === "hero" ? 2 : 1);
    }
  }
  const { door, key, boss, hero } = things;

  function take(thing, message) {
    thing.destroy();
    say(message);
  }

  addEventListener("keydown", (event) => {
    if (!STEPS[event.key]) return;
    event.preventDefault();
    const [dx, dy] = STEPS[event.key];
    const [x, y] = [hero.x + 8 * dx, hero.y + 8 * dy];
    const meets = (thing) => thing.active && thing.x === x && thing.y === y;
    if (pictureAt(x / 8, y / 8) !== "floor") return;
    if (meets(door) && key.active) return say("The door is locked.");
    if (meets(key)) take(key, "You have the key.");
    if (meets(door)) take(door, "The door opens.");
    if (meets(boss)) take(boss, "You beat the boss! Reload for a new dungeon.");
    hero.setPosition(x, y);
  });
}

const size = { width: 8 * map.width, height: 8 * map.height, zoom: 2.5 };
export const game = new Phaser.Game({ ...size, type: Phaser.CANVAS, pixelArt: true, scene: { create } });
