import * as Phaser from "phaser";
import { toImage } from "tilewave";
import { journey, ladders, makeLevel } from "./level.js";

const map = makeLevel(new URLSearchParams(location.search).get("seed") ?? undefined);
const { from, to, solid } = journey;
const [RUN, CLIMB, JUMP, GRAVITY] = [64, 50, 135, 400];
let layer, keys, hero;

function create() {
  // A map with each tile once is a tile sheet.
  const sheet = toImage({ ...map, width: map.tiles.length, height: 1, cells: Uint16Array.from(map.tiles.keys()) });
  const texture = this.textures.createCanvas("tiles", sheet.width, sheet.height);
  texture.putData(new ImageData(sheet.data, sheet.width), 0, 0).refresh();
  const data = Array.from({ length: map.height }, (_, y) => [
    ...map.cells.subarray(y * map.width, (y + 1) * map.width),
  ]);
  const tilemap = this.make.tilemap({ data, tileWidth: 8, tileHeight: 8 });
  layer = tilemap.createLayer(0, tilemap.addTilesetImage("tiles"));
  layer.setCollision([...map.tiles.keys()].filter((index) => solid.includes(map.tiles[index].name)));

  const pen = this.make.graphics().fillStyle(0xdc3b4d).fillRect(0, 0, 6, 5).fillRect(1, 5, 1, 1).fillRect(4, 5, 1, 1);
  pen.fillStyle(0xffffff).fillRect(2, 1, 1, 2).fillRect(4, 1, 1, 2).generateTexture("hero", 6, 6);
  hero = this.physics.add.image(8 * from.x + 4, 8 * from.y + 4, "hero");
  hero.body.setCollideWorldBounds(true).setMaxVelocityY(200);
  this.physics.world.setBounds(0, 0, layer.width, layer.height, true, true, false, false);
  this.physics.add.collider(hero, layer);
  this.cameras.main.setBounds(0, 0, layer.width, layer.height).startFollow(hero, true);
  keys = this.input.keyboard.createCursorKeys();
}

function update() {
  const { body } = hero;
  const tile = layer.getTileAtWorldXY(hero.x, body.bottom - 1);
  const climbing = ladders.includes(map.tiles[tile?.index]?.name);
  body.setAllowGravity(!climbing).setVelocityX(RUN * (keys.right.isDown - keys.left.isDown));
  if (climbing) body.setVelocityY(CLIMB * (keys.down.isDown - keys.up.isDown));
  if (keys.space.isDown && (body.blocked.down || climbing)) body.setVelocityY(-JUMP);
  if (hero.y > layer.height) body.reset(8 * from.x + 4, 8 * from.y + 4);
  if (tile?.x === to.x && tile.y === to.y) document.getElementById("message").textContent = "You made it!";
}

export const game = new Phaser.Game({
  ...{ type: Phaser.CANVAS, width: 300, height: 8 * map.height, zoom: 4, pixelArt: true },
  physics: { default: "arcade", arcade: { gravity: { y: GRAVITY } } },
  scene: { create, update },
});
