import { sampleExample, solidColors } from "../example.js";

export const maze = sampleExample(
  "A hedge maze, from only two colours",
  { symmetry: 8, tags: solidColors("f") },
  `
  ffffffssffffffffffssffff
  ffffffssffffffffffssffff
  ffssssssssssffssssssssss
  ffssssssssssffssssssssss
  ffssffffffffffssffffffss
  ffssffffffffffssffffffss
  ssssffssssssffssssssffss
  ssssffssssssffssssssffss
  ffffffssffffffffffssffff
  ffffffssffffffffffssffff
  ssssssssffssssssssssssss
  ssssssssffssssssssssssss
  ffffffffffssffssffffffss
  ffffffffffssffssffffffss
  ffssssssssssffssssssffss
  ffssssssssssffssssssffss
  `,
);

export const weave = sampleExample(
  "Ribbons that pass over and under",
  { symmetry: 1 },
  `
  %c~%%c~%%%c~%%%c~%%%
  yc~ryyyyyyc~ryyyyyyy
  oc~rooooooc~rooooooo
  %c~%%ww%%%c~%%%ww%%%
  %c~%%c~%%%c~%%%c~%%%
  yyyyyc~ryyyyyyyc~ryy
  oooooc~roooooooc~roo
  %ww%%c~%%%ww%%%c~%%%
  %c~%%c~%%%c~%%%c~%%%
  %c~%%c~%%%c~%%%c~%%%
  yc~ryyyyyyc~ryyyyyyy
  oc~rooooooc~rooooooo
  %c~%%ww%%%c~%%%ww%%%
  %c~%%c~%%%c~%%%c~%%%
  %c~%%c~%%%c~%%%c~%%%
  yyyyyc~ryyyyyyyc~ryy
  oooooc~roooooooc~roo
  %ww%%c~%%%ww%%%c~%%%
  %c~%%c~%%%c~%%%c~%%%
  %c~%%c~%%%c~%%%c~%%%
  `,
);

export const circuit = sampleExample(
  "Chips, traces and solder pads",
  { symmetry: 8 },
  `
  FFFFFFFFFFFFFFFFFFFFFFFFFFFF
  FFFFFFFFFFFFFFFFFFFFFFFFFFFF
  FFFFFFFFFFFFFFFFFFFFyyyFFFFF
  FFFFFFFFFFFFFFFFFGGGy#yGGGFF
  FFFF######FFFFFFGFFFyyyFFFGF
  GGG:#%%%%#:GGGGGFFFFFFFFFFFG
  FFFF#%%%%#FFFFFFFFFFFFFFFFFF
  GGG:#%%%%#:GGGGGGGGGFFFFFFFF
  FFFF#%%%%#FFFFFFFFFFGFFFFFFG
  FFF:#%%%%#:GGGGGFFFFFGFFFFGF
  FFFF#%%%%#FFFFFFGFFFFFGFFFGF
  FGG:#%%%%#:GGFFFFGFFFFGFFFGF
  GFFF######FFFGFFFFGFFFGFFFGF
  GFFFFFFFFFFFFFGFFFGFFFGFFFGF
  GFFFFFFFFFFFFFGFFF.FFyyyFFGF
  FGFFFFFFFFFFFFGFFFrFFy#yFFGF
  FFGFFFFyyyFFFFGFFFrFFyyyFFGF
  FFFGGGGy#yFFFFGFFF.FFFFFFFGF
  FFFFFFFyyyFFFGFFFFGFFFFFFFGF
  FFFFFFFFFFFFGFFFFFGFFFFFFFGF
  FFFFFFFyyyFGFFFFFyyyFFFFFFGF
  FFFFFFFy#yGFFFFFFy#yFFFFFFFG
  GFyyyFFyyyFFFFFFFyyyFFFFFFFF
  FGy#yFFFFFFFFFFFFFFFFFFFFFFF
  FFyyyFFFFFFFFFFFFFFFFFFFFFFF
  FFFFFFFFFFFFFFFFFFFFFFFFFFFF
  `,
);
