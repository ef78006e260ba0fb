/** The colours of all the gallery's art, by the character that stands for each. A capital is the darker of a pair. */
export const palette: Readonly<Record<string, number>> = {
  "#": 0x1f1b33, // ink
  "%": 0x353354, // night
  "=": 0x575b80, // slate
  "+": 0x8d92ae, // stone
  ":": 0xc8cad8, // mist
  ".": 0xf8f1de, // cream
  W: 0x2a5d9c, // deep water
  w: 0x3a88c2, // water
  "~": 0x6cc5d9, // shallows
  c: 0xc2eaea, // foam
  F: 0x1d5450, // pine
  f: 0x2f8056, // leaf
  G: 0x5ba655, // long grass
  g: 0x7dbf5e, // grass
  l: 0xb1d96f, // lime
  s: 0xf0dba4, // sand
  t: 0xd4a86f, // tan
  b: 0x99623f, // wood
  B: 0x5c3a3a, // earth
  R: 0xa03a4a, // brick
  r: 0xdc5b4d, // red
  o: 0xf2964f, // orange
  y: 0xfbd15b, // yellow
  p: 0xf3a0aa, // pink
  v: 0x7c5099, // violet
};
