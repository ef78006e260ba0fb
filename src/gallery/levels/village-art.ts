import { sheet } from "../picture.js";

export const villageArt = sheet(`
  tuft     daisies  poppies  bush     stone    stump    pine     mushroom sign     barrel   hay      sheep
  ________ _.______ ________ ________ ________ ________ ___lf___ ________ ________ __bbbb__ ________ ________
  ________ .y._____ _____r__ __ffff__ ________ ________ ___ff___ __rr____ _tttttt_ _bttttb_ ___yy___ __...___
  _G_G____ _.______ ____ror_ _fllfff_ ___::___ __tttt__ __lffF__ _r.rr___ _tBBtBtt _bbbbbB_ __yysy__ _.....%%
  __G_____ _G___.__ _p___f__ _flfrfF_ __::++__ _btsstb_ __ffFF__ _rrr.___ _bbbbbb_ _=====%_ _ysyyyt_ ......%%
  ________ ____.y._ pyp__G__ _frffFF_ _::+++=_ _bbttbB_ _lfffFF_ __..__r_ ___B____ _bbbbbB_ _yyyyty_ :.....:_
  _____G_G _____.__ _p______ _ffFFrF_ _+++===G _bbbbBBG _fffFFF_ __..G_._ ___B____ _=====%G yytyyytt _:::::__
  ______G_ _____G__ _G______ _GFFFFGG __GGGGG_ __GGGGG_ fffFFFFF ________ __GBGG__ __bbbBGG ttttttbG _%GG%GG_
  ________ ________ ________ __GGGGG_ ________ ________ _GGBBGG_ ________ ________ ___GGGG_ _GGGGGG_ ________

  wheat    cabbage  waves    lily     duck     bridge   pier     door     window   chimney  dormer   tree
  yysyyyyy bbbbbbbb ________ ________ ________ bBbbbBbb ________ ++++++++ ________ ________ ___..___ __ffff__
  ysyyyysy bbllgbbb _~~_____ __gg____ ____..__ BBBBBBBB bB____bB :bbbbbb: ________ __::::__ __.::.__ _fGllGf_
  yyyoyyyy bllllgbb ~__~~___ _glpg___ ____.%o_ tstbtstb tttbtttb .bBBBBb. __bbbb__ __+##+__ _.:BB:._ fGllGGfF
  toytytoy bglggfbb ________ _gp.p___ _.__..__ tttbtttb tstbtstb .bBbbBb. __c~ww__ __:++=__ .:BccB:. fGGGGffF
  yyyyysyy bbfffBbb ________ __Gp__g_ _.....__ tttbtttb tttbtttb .bBbbBb. __~www__ __:++=__ _:B~wB:_ FfGfffFF
  syyysyyy bbbbbbbb ____~~__ _____gGG ~:::::~_ tttbtttb bbbbbbbb .bBbyBb. __bbbb__ __+===__ _::::::_ _FFffFF_
  yyyyyyoy BBbBBBbB ______~~ ________ _~~~~~__ bBbbbBbb BBWWWWBB :bBbbBb: ________ ________ ________ __FFFF__
  ytoytoyt bbbbbbbb ________ ________ ________ BBBBBBBB WW____WW G::::::G ________ ________ ________ ___BB___

  road                                     fence
  _________________ssssss__ssssss_ssssssss ___________________bB______bB___________
  ___ss___ssssssss_ssssss_ssssssssssssssss ___tt______tt______tt______tt___________
  __ssss__ssssssss_sstsss_ssssssssssssssss ___bB___tttbBttt___bB___tttbBttt________
  _ssssss_ssssssss_ssssss_ssssssssssssssss ___bB___bbbbBbbb___bB___bbbbBbbb________
  _ssssss_ssssssss_ssssss_ssssssssssssssss ___bB______bB______bB______bB___________
  _tsssst_ssssstss_ssssss_ssssssssssssssss ___bB___bbbbBbbb___bB___bbbbBbbb________
  __tsst__ssssssss_ssssss_ssssssssssssssss ___BBG__GGGBBGGG___tBG__GGGtBGGG________
  ___tt___tttttttt_ssssss_tsssssstssssssss ____GG______GG_____bBG_____bBG__________

  wall                     storey                   paving
  __+++++++++++++++++++=GG __BBBBBBBBBBBBBBBBBBBBGG ___++___+++++++++::::::++::::::+::::::::
  __b::::::::::::::::::bGG __b:::::b::::::b:::::bGG _++::++_::::::::+::::::+:::::::::..:::::
  __b..................bGG __bb....b......b....bbGG _+::::+_::::::::+::::::+::::::::::::::::
  __b..................bGG __b.b...b......b...b.bGG +::::::+::::::::+::::::+::::::::::::::::
  __b..................bGG __b..b..b......b..b..bGG +::::::+::::::::+::::::+::::::::::::::::
  __b..................bGG __b...b.b......b.b...bGG _+::::+_::::::::+::::::+:::::::::::::..:
  __+:+::+:+::+::+:+::++GG __b....bb......bb....bGG _++::++_::::::::+::::::+::::::::::::::::
  __GGGGGGGGGGGGGGGGGGGGGG __bbbbbbbbbbbbbbbbbbbbGG ___++___+++++++++::::::++::::::+::::::::

  oak              fountain         boat             stall
  _____ffffff_____ _______cc_______ _______B________ ________________
  ___fflllGGfff___ _____c~cc~c_____ _______Brr______ __RRRRRRRRRRRR__
  __fllllllGGfff__ ____c_+cc+_c____ _______B________ _rr..rr..rr..rr_
  _fGllllGGGffffF_ __++~..cc..~++__ ______.B.:______ _rr..rr..rr..rr_
  _fGllGGGffGGffF_ _+..~WW::WW~..+_ _____..B..:_____ _rr..rr..rr..rr_
  fGGGGGffGllGffFF +..WcWW:+WWcW..+ _____..B...:____ rrr..rr..rr..rrr
  fGlGfffGGGGfffFF +.Www~w:+w~wwW.+ ____...B....:___ RRR++RR++RR++RRR
  fGGGGffffffffFFF +.wwwwc:+cwwww.+ ___....B....::__ _b%%%%%%%%%%%%b_
  FfGGffffGGffFfFF +.w~wwwccwww~w.+ __::::_B:::::::_ _b============b_
  _FffffFffffFFFF_ +..wwwwwwwwww..+ _______B________ _b=oo==ll==yy=b_
  __FFfFFFffFFFF__ =+..ww~~wwww..+= _tttttttttttttt_ _boorolgglyyoyb_
  ____FFFBBFFF____ =++..........++= __rrrrrrrrrrrr__ _tttttttttttttt+
  _____GGbBGGGGG__ _=++++++++++++=_ _c~RRRRRRRRRR~c_ _bbbbbbbbbbbbbb+
  ___GGGbbBBGGGGG_ __============+_ __cc~~~~~~~~cc__ _bBbbBbbbbBbbBb+
  ____GGGGGGGGGG__ ____++++++++++__ ________________ _B++++++++++++B+
  ________________ ________________ ________________ ________________

  roof                     windmill
  ________________________ ___B________________B___
  ________________________ __.:B______________B:.__
  ___RRRRRRRRRRRRRRRRRR___ _.:..B____________B..:._
  __RooooooooooooooooooR__ __..:.B____rr____B.:..__
  __RRrrrRrrrRrrrRrrrRRR__ ___:..:B_rrrrrR_B:..:___
  _RorRRRrRRRrRRRrRRRrRRR_ _____:..BrrrrrRB..:_____
  _RorrrrrrrrrrrrrrrrrrRR_ ______.:rBrrrrBR:.______
  _RorrorrrorrrorrrorrrRR_ _______rrrBrrBRRR_______
  _RorrrrRrrrRrrrRrrrRrRRG _______RRRRyyRRRR_______
  _RorRRRrRRRrRRRrRRRrRRRG ________+++yy++=________
  _RorrrrrrrrrrrrrrrrrrRRG ________:.B::B.+________
  _RorrorrrorrrorrrorrrRRG ______.::B::::B+:.______
  _RorrRrrrRrrrRrrrRrrrRRG _____:..B:::::+B..:_____
  _RoRRrRRRrRRRrRRRrRRRRRG ___:..:B::::::++B:..:___
  _RorrrrrrrrrrrrrrrrrrRRG __..:.B+:::ww:++=B.:..__
  _RorrrrorrrorrrorrrorRRG _.:..B_+:::WW:++=_B..:._
  _RorrrrRrrrRrrrRrrrRrRRG __.:B__+::::::++=__B:.__
  _RorRRRrRRRrRRRrRRRrRRRG ___B__+:++:::::++=__B___
  _RorrrrrrrrrrrrrrrrrrRRG ______+::::BB::++=G_____
  RorrrorrrorrrorrrorrrrRR ______+:::BbbB:++=GG____
  RorrrrrrrrrrrrrrrrrrrrRR ______+++:BbbB:++=GGG___
  RooooooooooooooooooooooR ______+:::BbbB+++=GGG___
  RRRRRRRRRRRRRRRRRRRRRRRR ______====BbbB====GG____
  _BBBBBBBBBBBBBBBBBBBBBBG _______GGGssssGGGGG_____
`);
