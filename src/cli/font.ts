/** Capitals of 3×5 pixels. Each digit is a row from the top, and its three bits are the pixels from the left. */
const GLYPHS = new Map(
  `A25755 B65656 C34443 D65556 E74647 F74644 G34553 H55755 I72227 J11152 K55655 L44447 M57755 N65555 O25552 P65644
   Q25563 R65655 S34216 T72222 U55557 V55552 W55775 X55255 Y55222 Z71247 075557 126227 261247 361216 455711 574616
   634757 771222 875757 975716 -00700 +02720 _00007 .00002 ,00024 :02020 @25743 #57575 /11244 (12221 )42224 =07070
   ?61202 !22202 *52500 <12421 >42124 ~03600 '22000`
    .split(/\s+/)
    .map((glyph) => [glyph[0], glyph.slice(1)]),
).set(" ", "00000");

const DOT = 2;
export const LETTER_WIDTH = 4 * DOT;
export const LETTER_HEIGHT = 5 * DOT;

/** Calls `fill` for each dot of a text whose top left corner is at 0,0. */
export function eachDot(text: string, fill: (x: number, y: number, size: number) => void): void {
  Array.from(text.toUpperCase()).forEach((character, index) => {
    const rows = GLYPHS.get(character) ?? GLYPHS.get("?")!;
    for (let dot = 0; dot < 15; dot++) {
      const [x, y] = [dot % 3, Math.floor(dot / 3)];
      if (Number(rows[y]) & (4 >> x)) fill(index * LETTER_WIDTH + x * DOT, y * DOT, DOT);
    }
  });
}
