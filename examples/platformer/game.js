import * as Phaser from "phaser";
import { toImage } from "tilewave";
import { startNear, step } from "./hero.js";
import { makeWorld } from "./level.js";

const world = makeWorld(new URLSearchParams(location.search).get("seed") ?? undefined);
const { tiles } = world.model;
const [COLUMNS, MOMENT] = [38, 1000 / 60];
const taken = new Set();
export let hero = startNear(world, 0);
let lag = 0;
let layer, keys, sprite;

function create() {
  // A map with each tile once is a tile sheet.
  const cells = Uint16Array.from(tiles.keys());
  const sheet = toImage({ width: tiles.length, height: 1, depth: 1, cells, tiles, topology: "square" });
  const texture = this.textures.createCanvas("tiles", sheet.width, sheet.height);
  texture.putData(new ImageData(sheet.data, sheet.width), 0, 0).refresh();
  const tilemap = this.make.tilemap({ width: COLUMNS + 1, height: world.height, tileWidth: 8, tileHeight: 8 });
  layer = tilemap.createBlankLayer("view", tilemap.addTilesetImage("tiles")).fill(0);
  sprite = this.add.rectangle(0, 0, 6, 6, 0xdc3b4d).setOrigin(0.5, 1);
  keys = this.input.keyboard.addKeys("left,right,up,down,space,r");
}

function update(time, delta) {
  const pressed = Object.fromEntries(Object.entries(keys).map(([name, key]) => [name, key.isDown]));
  for (lag += delta; lag >= MOMENT; lag -= MOMENT) {
    hero = pressed.r ? startNear(world, hero.x) : step(world, hero, pressed);
    const [x, y] = [Math.floor(hero.x), Math.max(0, Math.floor(hero.y - 0.4))];
    if (world.get(x, y).name === "coin") taken.add(`${x} ${y}`);
  }
  // The layer is as large as the view, and is filled with the columns around the hero.
  const left = Math.floor(hero.x - COLUMNS / 2);
  const { cells, width } = world.region({ x: left, y: 0, width: COLUMNS + 1, height: world.height });
  const sky = tiles.findIndex(({ name }) => name === "sky");
  layer.forEachTile((tile) => {
    tile.index = taken.has(`${left + tile.x} ${tile.y}`) ? sky : cells[tile.x + width * tile.y];
  });
  this.cameras.main.centerOnX(sprite.setPosition(8 * (hero.x - left), 8 * hero.y).x);
  document.getElementById("score").textContent = `Column ${Math.floor(hero.x)}, coins ${taken.size}`;
}

export const game = new Phaser.Game({
  ...{ type: Phaser.CANVAS, width: 8 * COLUMNS, height: 8 * world.height, zoom: 4, pixelArt: true },
  scene: { create, update },
});
