import { sheet } from "../picture.js";

export const hillsArt = sheet(`
  ground                                   platform
  _llllll_llllllllBbbbbbbBgfbbbbfgbbbbbbbb _llllllllllllllllllllll_
  lggggggllgggglggBtbbbbbBfBbbbbBfbbbbbbbb lggglggggggglggggggglggG
  gGgGGgGGgGggGgGgBtbbbbBBBbbbbbbBbbbbbtbb GgGggGgGgGggGgGggGggGgGf
  fBfBBfBffBffBfBfBbbbbbbBbbbbbbbbbbbbbbbb fBfffBfBfBffBfBffBffBfBf
  BbbbbbbBbbBBbbbbBbbbbbbBbbbbbbbbbbbbbbbb BbbtbbbbbbbbbtbbbbbbbbbB
  BtbbbbBBbbbbbbbbBtbbbbBBbbbbbbbbbBbbbbbb _BbbbbBbbbBbbbbbbBbbbbB_
  BbbbbbbBbbbbbbbbBbbbbbBBbbbbbbbbbbbbbbbb __BBbbbBBbbbBBbbBbbBBB__
  _BBBBBB_BBBBBBBBBbbbbbbBbbbbbbbbbbbbbbbb ____BBB__BBB__BB_BB_____

  cave                                     bedrock
  bBBBBBBbBBBBBBBBB#%%%%#BB#%%%%#B%%%%%%%% bbbbbbbbbbbbbbbbbBBBBBBbBBBBBBBBBBBBBBBB
  BB####BB#BB###B#B#%%%%#B##%%%%##%%%%%%%% bbbBBbbbbBBbbbBbbBBBBBbbBBBBBBBBBBBBBBBB
  B#%%%%#B%##%%%#%BB#%%%#B%%%%%%%%%%%%%%%% bbBBBBbbBBBBbBBBbbBBBBBbBBbbBBBBBBbbBBBB
  B#%%%%#B%%%%%%%%B#%%%%#B%%%%%%%%%%%%%%%% bBBBBBBbBBBBBBBBbBBBBBBbBBBBBBBBBBBBBBBB
  B#%%%%#B%%%%%%%%B#%%%%#B%%%%%%%%%%%%%%%% bBBBBBBbBBBBBBBBbBBBBBbbBBBBBBBBBBBBBBBB
  B#%%%%#B%%%%%%%%B#%%%#BB%%%%%%%%%%%%%%%% bbBBBBbbBBBbBBBBbbBBBBBbBBBBBBBBBBBBBBBB
  B#%%%%#B%%%%%%%%B#%%%%#B%%%%%%%%%%%%%%%% bbbBBbbbbBbbbBBbbBBBBBBbBBBBB%%BBBBBB%%B
  B++++++B+:+++:++B#%%%%#B+=%%%%=+%%%%%%%% bbbbbbbbbbbbbbbbbBBBBBBbBBBBBBBBBBBBBBBB

  coin     ladder   crate    flowers  tuft     mushroom spikes   sign     slime    bridge   boulder  pebbles
  ___oo___ _Bt__Bt_ BBBBBBBB ________ ________ ________ ________ ________ ________ tttbtttb ________ ________
  __oyyo__ _BtttBt_ BttttttB ________ ________ __rrrr__ ________ ttttttt_ ________ bbbBbbbB ________ __tt____
  _oy.yyo_ _BtBBBt_ BtbbbtbB _.____r_ ________ _r.rr.r_ ________ tBBtBBtt __vvvv__ BBBBBBBB ___:::__ _tttB___
  _oy.yyo_ _Bt__Bt_ BtbbtbbB .y.__ryr ________ rrrr.rrR _.___.__ bbbbbbb_ _vppvvv_ _B____B_ __::+++_ __BB____
  _oyyyyo_ _Bt__Bt_ BtbtbbbB _.____r_ ___G____ RRRRRRRR _:+__:+_ ___B____ v.#v.#vv __BBBB__ _::++++= ________
  _oyyyyo_ _BtttBt_ BttbbbbB _f_p__f_ _G_G__G_ ___.s___ _:+__:+_ ___B____ v..v..vv ________ _:++++== _____++_
  __oyyo__ _BtBBBt_ BtbbbbbB _ff_fff_ _fGf_Gf_ ___.s___ ::+=::+= ___B____ vvvvvvv% ________ :++++=== _____==B
  ___oo___ _Bt__Bt_ BBBBBBBB _f__f_f_ _fff_ff_ __..ss__ ======== __GBG___ _%%%%%%_ ________ ++====== ________

  surface  fish     weed     gem      crystal  chest    torch    spire    bat      bird
  ________ ________ ___l____ ________ ________ ________ ___o____ _BbbbB__ ________ ________
  ________ ________ ___l____ __pppp__ ___c____ _bbbbbb_ __oyo___ __BbB_B_ v______v ________
  cc____cc o__ooo__ __g___l_ _p..ppr_ __c~w___ bttttttb __y.y___ __BbB___ vv_vv_vv _%%_%%__
  wwccccww ooo.o#o_ __g___l_ _rpprrR_ __c~w_c_ bbbyybbb __oyo___ ___B____ vvyvvyvv %__%__%_
  wwwwwwww ooo.ooo_ ___g_g__ __rrrR__ c_c~wc~w yyyooyyy ___b____ ___B____ _v_vv_v_ ________
  wwwwwwww o__ooo__ ___g_g__ ___rR___ ~wc~wc~w bbbyybbb __+b+___ ________ ________ ________
  w~~wwwww ________ __G___G_ ________ ~w~~w~ww BbbbbbbB ___B____ ________ ________ ________
  wwwwwwww ________ __G___G_ ________ ________ ________ ________ ________ ________ ________

  bush             puff
  ________________ ________________
  _____fffff______ ______....______
  ____fllGGGf_ff__ _____......_____
  _fffGlGGGGfflGf_ __...........___
  fllGfGGGrGfGGGff _..............:
  fGGGGfGGGffGrGfF :.............c:
  fGrGfffffffffffF _cccc....cccccc_
  FffffFFfffFFffFF _____cccc_______

  cloud                            flag
  ________________________________ ___yy___
  _____________......_____________ ___.rr__
  ___________..........___________ ___.rrrr
  __________............__________ ___.rrrr
  _________..............__...____ ___.rRRR
  _____..._....................___ ___.RR__
  ___...........................__ ___.+___
  __.....................c......__ ___.+___
  __......c...............c......_ ___.+___
  _......c........................ ___.+___
  ...............................c ___.+___
  c.............................cc ___.+___
  cc.......cc.........cc......ccc_ ___.+___
  _cccccccccccc.....cccccccccccc__ ___.+___
  ___ccccc___ccccccccc___ccccc____ __::++__
  ________________________________ _::+++=_

  tree                     fir
  _________ffffff_________ _______lf_______
  ______fffllllGGff_______ _______Gf_______
  _____fllllllGGGGGff_____ ______lGff______
  ___ffllllllGGGGGGGfff___ ______GffF______
  __fllGlllGGGGGfGllGGff__ _____lGffFF_____
  _fllllGGGGGGGfGllllGfff_ ____GGffffFF____
  _flllGGGGGrGGGGGllGGGff_ ______FFFF______
  fGGlGGGGGGRGGGGGGGGGfffF _____lGfffF_____
  fGGGGGfGGGGGGfGGGGrffffF ____lGffffFF____
  fGGrGGGfGllGGGffffRfffFF ___GGffffffFF___
  ffGRGGffGlGGGGGfffffffFF __GGfffFfffFFF__
  FffffffGGGGGGGffffFffFFF _____FFFFFF_____
  _FffffffGGGGfffffFfFFFF_ ____lGffffFF____
  _FFfffFffffffrffFFFFFFF_ ___lGffffffFF___
  __FFFFFFfffffRFFFFFFFF__ __lGffffffffFF__
  ____FFFFFFFFFFFFFFFF____ _GGffffFffffFFF_
  _______BB_BBBB_BB_______ GGfffFFFffFFFFFF
  ________BBbbBBBB________ __FFFFFFFFFFFF__
  __________bbbB__________ _______BB_______
  __________tbbB__________ _______bB_______
  __________tbbB__________ _______bB_______
  __________bbBB__________ _______bB_______
  _________btbbBB_________ _______bB_______
  ________bbbBbbBB________ ______bbBB______
`);
