import { tileSetExample } from "../example.js";
import { sheet } from "../picture.js";
import { tagTiles, tile } from "./tile.js";

const art = sheet(`
  plate        pipe         bend         tee          cross        valve
  =%%%%%%%%%%= =%%RoyyoR%%= =%%RoyyoR%%= =%%%%%%%%%%= =%%RoyyoR%%= =%%RoyyoR%%=
  %%%%%%%%%%%% %%%RoyyoR%%% %%%RoyyoR%%% %%%%%%%%%%%% %%%RoyyoR%%% %%%R####R%%%
  %%%%%%%%%%%% %%%RoyyoR%%% %%%RoyyyoR%% %%%%%%%%%%%% %%%RoyyoR%%% %%##~~~~##%%
  %%%%%%%%%%%% %%%RoyyoR%%% %%%%RoyyooRR RRRRRRRRRRRR RR#RoyyoR#RR %%#~~~~~~#%%
  %%%%%%%%%%%% %%%RoyyoR%%% %%%%Rooyyyoo oooooooooooo oo#RoyyoR#oo %#~~~ww~~~#%
  %%%%%%%%%%%% %%%RoyyoR%%% %%%%%Rooyyyy yyyyyyyyyyyy yy#RoyyoR#yy %#~~wccw~~#%
  %%%%%%%%%%%% %%%RoyyoR%%% %%%%%%Rooyyy yyyyyyyyyyyy yy#RoyyoR#yy %#~~wccw~~#%
  %%%%%%%%%%%% %%%RoyyoR%%% %%%%%%%RRooo oooooyyooooo oo#RoyyoR#oo %#~~~ww~~~#%
  %%%%%%%%%%%% %%%RoyyoR%%% %%%%%%%%%RRR RRRRoyyoRRRR RR#RoyyoR#RR %%#~~~~~~#%%
  %%%%%%%%%%%% %%%RoyyoR%%% %%%%%%%%%%%% %%%RoyyoR%%% %%%RoyyoR%%% %%##~~~~##%%
  %%%%%%%%%%%% %%%RoyyoR%%% %%%%%%%%%%%% %%%RoyyoR%%% %%%RoyyoR%%% %%%R####R%%%
  =%%%%%%%%%%= =%%RoyyoR%%= =%%%%%%%%%%= =%%RoyyoR%%= =%%RoyyoR%%= =%%RoyyoR%%=
`);

const TAGS = { pipes: "pipe bend tee cross valve", joints: "tee cross" };

/** Any two or more sides of a cell can be joined, so propagation alone keeps it from a contradiction. */
export const pipes = tileSetExample("Copper pipes with valves: a few tiles that always fit", () => ({
  tiles: tagTiles(TAGS, {
    plate: tile(art.plate, "- - - -", 2),
    pipe: tile(art.pipe, "pipe - pipe -", 2, "I"),
    bend: tile(art.bend, "pipe pipe - -", 1.5, "L"),
    tee: tile(art.tee, "- pipe pipe pipe", 0.2, "T"),
    cross: tile(art.cross, "pipe pipe pipe pipe", 1, "I"),
    valve: tile(art.valve, "pipe - pipe -", 0.3, "I"),
  }),
}));
