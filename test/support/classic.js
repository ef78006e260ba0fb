// A small project in the layout of the classic program.
import { picture, png } from "./files.js";

export const PIPES_XML = `<set>
  <tiles>
    <tile name="empty" weight="2.5"/>
    <tile name="line" symmetry="I"/>
    <tile name="corner" symmetry="L" weight="0.5"/>
  </tiles>
  <neighbors>
    <neighbor left="empty" right="empty"/>
    <neighbor left="line" right="line"/>
    <neighbor left="line 1" right="empty"/>
    <neighbor left="corner" right="line"/>
    <neighbor left="corner" right="corner 1"/>
    <neighbor left="corner" right="corner 2"/>
    <neighbor left="empty" right="corner"/>
  </neighbors>
  <subsets>
    <subset name="No corners"><tile name="empty"/><tile name="line"/></subset>
  </subsets>
</set>
`;

export const CLASSIC = {
  "tilesets/Pipes.xml": PIPES_XML,
  "tilesets/Pipes/empty.png": png(picture("www", "www", "www")),
  "tilesets/Pipes/line.png": png(picture("www", "bbb", "www")),
  "tilesets/Pipes/corner.png": png(picture("wbw", "wbb", "www")),
  "samples/Box.png": png(picture("wwww", "wkkk", "wkrk", "wkkk")),
  "samples/Chess.png": png(picture("kw", "wk")),
};
