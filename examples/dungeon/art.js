// Pictures of 8×8 pixels, side by side. A dot is transparent.
const NAMES = ["rock", "wall", "floor", "pillar", "door", "key", "boss", "hero"];
const SHEET = `
  kkkkkkkk ssssssss tttttttt ttwwwwtt .bbbbbb. ........ w......w ..wwww..
  kkkkkkkk gggkgggg tttttttt twwwwwwt bBbBBbBb ........ wrrrrrrw .wwwwww.
  kkkkkkkk gggkgggg ttTttttt ttssggtt bBbBBbBb yyy..... rryrryrr .wkffkw.
  kkkkkkkk kkkkkkkk tttttttt ttssggtt bByyyyBb y.yyyyyy rrrrrrrr ..ffff.w
  kkkkkkkk gggggggk tttttttt ttssggtt bBykkyBb yyy..y.y rkwkkwkr .cccccfw
  kkkkkkkk gggggggk ttttttTt ttssggtt bByyyyBb ........ rrkkkkrr fccyccc.
  kkkkkkkk kkkkkkkk tttttttt tssssggt bBbBBbBb ........ .rrrrrr. ..cccc..
  kkkkkkkk gggkgggg tttttttt tTTTTTTt bBbBBbBb ........ rr.rr.rr ..b..b..
`;
const COLORS = {
  ...{ k: "#1f1b33", g: "#575b80", s: "#8d92ae", w: "#f4f1e8", t: "#7a6a5c", T: "#66574d" },
  ...{ b: "#4a2c2a", B: "#b5713f", y: "#ffd84a", r: "#dc3b4d", c: "#4ab0f0", f: "#f3c0a0" },
};

/** A canvas for each name. */
export const art = Object.fromEntries(
  NAMES.map((name, index) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 8, height: 8 });
    const context = canvas.getContext("2d");
    for (const [y, row] of SHEET.trim().split("\n").entries()) {
      for (const [x, letter] of [...row.trim().split(" ")[index]].entries()) {
        context.fillStyle = COLORS[letter] ?? "transparent";
        context.fillRect(x, y, 1, 1);
      }
    }
    return [name, canvas];
  }),
);
