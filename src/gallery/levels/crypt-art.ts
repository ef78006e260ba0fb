import { sheet } from "../picture.js";

export const cryptArt = sheet(`
  rock
  :::::::::::::::::+####+::+####+:########
  :++++++:++++++++:+####+:++####++########
  :+####+:########:+####+:################
  :+####+:########:+####+:################
  :+####+:########:+####+:################
  :+####+:########:+####+:################
  :++++++:++++++++:+####+:++####++########
  :::::::::::::::::+####+::+####+:########

  wall     torch    banner   floor    cracks   door     stairs   hero     key      chest    skeleton
  +++%++++ ___o____ _yyyyyy_ tttttttt tttttttt _BBBBBB_ ######## __::::__ ________ ________ __....__
  ===%==== __oyo___ _RRRRRR_ tttttttt ttbttttt BbbBBbbB #::##### _::::::_ ________ _BBBBBB_ _......_
  ===%==== __y.y___ _RRyyRR_ tttttttt tttbtttt BbbBBbbB #::++### _:#pp#:_ ###_____ BrrrrrrB _.#..#._
  %%%%%%%% __oyo___ _RyRRyR_ tttttttt tttbbttt B======B #::++==# __pppp_. #y#####_ BRRyyRRB __....__
  +++++++% ___b____ _RRyyRR_ tttttttt tttttbtt BbbyybbB #::++==# _wwwwwp. y_yyyyy# yyy##yyy _#.##.#_
  =======% __#b#___ _RRRRRR_ tttttttt tttttttt BbbBBbbB #::++==# pwwywww_ #y###y#_ BRRyyRRB .#....#.
  =======% ___#____ _RR__RR_ tttttttt tttttttt B======B #::++==# _WWWWW__ _#___#__ BRRRRRRB __.##.__
  %%%%%%%% ________ _R____R_ tttttttt tttttttt BbbBBbbB ######## _B___B__ ________ BBBBBBBB _..__.._

  pillar   barrel   slime    bones    tomb
  _::::::_ __BBBB__ ________ ________ ________________
  _++++++_ _BbttbB_ ________ _..___._ _::::::::::::::_
  __:++=__ _BbbbbB_ __ffff__ .##.__._ _:+++=++++++++:_
  __:++=__ _=++++=_ _fllggf_ _..__.__ _:++======++++:_
  __:++=__ _BbbbbB_ fg#gg#gf ____.___ _:+++=++++++++:_
  __:++=__ _=++++=_ fggggggf _.______ _::::::::::::::_
  _::++==_ _BbbbbB_ fGGGGGGf __...___ _==============b
  _======b __BBBBb_ _ffffff_ ________ _%%%%%%%%%%%%%%b

  carpet
  ________________________
  _yyyyyyyyyyyyyyyyyyyyyy_
  _yRRRRRRRRRRRRRRRRRRRRy_
  _yRrrrrrrrrrrrrrrrrrrRy_
  _yRrRRRRRRRRRRRRRRRRrRy_
  _yRrRRRRRRRRRRRRRRRRrRy_
  _yRrRRRRRRRRRRRRRRRRrRy_
  _yRrRRRRRRRRRRRRRRRRrRy_
  _yRrRRRRRRRRRRRRRRRRrRy_
  _yRrRRRRRRRRRRRRRRRRrRy_
  _yRrRRRRRRRRRRRRRRRRrRy_
  _yRrRRRRRRRRRRRRRRRRrRy_
  _yRrRRRRRRRRRRRRRRRRrRy_
  _yRrRRRRRRRRRRRRRRRRrRy_
  _yRrRRRRRRRRRRRRRRRRrRy_
  _yRrRRRRRRRRRRRRRRRRrRy_
  _yRrRRRRRRRRRRRRRRRRrRy_
  _yRrRRRRRRRRRRRRRRRRrRy_
  _yRrRRRRRRRRRRRRRRRRrRy_
  _yRrRRRRRRRRRRRRRRRRrRy_
  _yRrrrrrrrrrrrrrrrrrrRy_
  _yRRRRRRRRRRRRRRRRRRRRy_
  _yyyyyyyyyyyyyyyyyyyyyy_
  ________________________
`);
