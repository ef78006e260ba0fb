import { sampleExample, solidColors } from "../example.js";

export const islands = sampleExample(
  "Islands with beaches and forests",
  { symmetry: 8, tags: solidColors("w~") },
  `
  wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww
  wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww
  wwwwwwwwww~~~~~~~wwwwwwwwwwwwwwwwwww
  wwwwwwww~~~sssss~~~wwwwww~~~~~wwwwww
  wwwwwww~~sssssssss~~wwww~~sss~~wwwww
  wwwwww~~sssgggggsss~~ww~~sssss~~wwww
  wwwww~~ssgGGGgggggss~~~~ssgggss~~www
  wwww~~ssgGfffGgggggss~~ssgggggss~www
  wwww~ssgGfffffGgggggss~ssgggggss~www
  www~~ssGfffffffGGggggssssgggggss~www
  www~ssgGfffffffffGgggssssggggss~~www
  www~ssgGffffffffffGggss~ssssss~~wwww
  www~ssggGffffffffffGgss~~ssss~~wwwww
  www~ssgggGfffffffffGggss~~~~~~wwwwww
  www~ssgggGffGffffffGggsssss~~~wwwwww
  www~~ssgGfffGGGfffGgggggsssss~~wwwww
  wwww~ssgGfffGggGGGgggggggggsss~~wwww
  wwww~~ssGfffGggggggggggggggggss~~www
  wwwww~~ssGGGggggggggggggGGGgggss~www
  wwwwww~~ssgggggggggggggGfffGggss~~ww
  wwwwww~~ssgggggsssggggGfffffGggss~ww
  wwwwww~ssgggggsssssgggGfffffGggss~ww
  wwwwww~ssggggggss~ssggGfffffGggss~ww
  wwwww~~ssggggggss~ssgggGfffGggss~~ww
  wwwww~ssgggggggss~~ssgggGGGgggss~www
  wwwww~~ssgggggss~~~~ssgggggggss~~www
  wwwwww~ssgggggss~ww~~sssgggsss~~wwww
  wwwwww~~sssssss~~www~~sssssss~~wwwww
  wwwwwww~~sssss~~wwwww~~~sss~~~wwwwww
  wwwwwwww~~~~~~~wwwwwwww~~~~~wwwwwwww
  wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww
  wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww
  wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww
  wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww
  `,
);

export const caves = sampleExample(
  "Caverns with pools and crystals",
  { symmetry: 2, tags: solidColors("%=Bbw~") },
  `
  %%%%%=ttttt=%%%%%%%%%%%%%%%%%%
  %%%%%=ttttt=%%%%%%%%%%%%%%%%%%
  %%%%=Bttttt=%====%%=====%%%===
  ==%=BbtttttB=BBBB==BBBBB=%=BBB
  BB=BbttttttbBbbbbBBbbbbb==Bbbb
  bbBbttttttttbttttbbtttttB=bttt
  ttbtttttttttttttttttttttb=tttt
  ttttttttttttttttttttttttt=tttt
  ttttttpttttttttttt=ttttttBtttt
  ==tttpvptttttt====%==ttttbB===
  %=ttttttttttt=%%%%%%%=ttttb=%%
  %%=ttttttttt=%%%%%%%%=ttttt=%%
  %%%=ttttttt=%%%%%%%%%=ttttt=%%
  %%%=tttttt=%%%%%%%%==Btttt=%%%
  %%%=ttttt=%%%%%%%%=BBbtttt=%%%
  %%%=ttttt=%%%%%%%=BbbtttttB=%%
  %%%=ttttt=%%%%%%=BbtttttttbB=%
  %%%=ttttt=%%%%%%=btttttttttb=%
  %%%%=ttttB=%%%%%=tttwwwttttt=%
  %%%%=ttttbB=====Bttw~~~wttttB=
  %%%%=BttttbBBBBBbtt~~~~~wtttb=
  %%%%=btttttbbbbbttt~~~~~~wtt=%
  %%%%=ttttttttttttttt~~~~~~tt=%
  %%%%=ttttttttttttttttt~~~~tt=%
  %%%%%=ttttttttttttttttttttt=%%
  %%%%%%=tttt==ttt===ttttttt=%%%
  %%%%%=BtttB=%===%%%===t===%%%%
  %%%%%=btttb=%%%%%%%%%%=%%%%%%%
  `,
);

export const dungeon = sampleExample(
  "Rooms, doors and corridors",
  { symmetry: 1, tags: solidColors("#+") },
  `
  ####=################=######
  ##++r+++++++++++###++r++++##
  ##+tttttt+ttttt+###+ttttt+##
  ##+ssssss+sssss+###+sssss+##
  ==rssssssrsssssr===rsssssr==
  ##+ssssss+sssss+###+sssss+##
  ##+ssssss+sssss+###+sssss+##
  ##++r+++++++++++###+++r+++##
  ####=#################=#####
  ####=#################=#####
  ##++r++++######============#
  ##+ttttt+######=##########=#
  ##+sssss+######=##########=#
  ##+sssssr===#++r++++++++##=#
  ##+sssss+##=#+ttttttttt+##=#
  ##+sssss+##=#+sssssssss+##=#
  ##+sssss+##=#+ssswwssss+##=#
  ##+sssss+##=#+sss~~ssss+##=#
  ##+sssssr====rsssssssssr===#
  ##+sssss+##=#+sssssssss+####
  ##++r++++##=#++++r+++r++####
  ####=######=#####=###=######
  ####=######=#####=###=######
  ####=######=======###=######
  `,
);

export const town = sampleExample(
  "Cottages and trees along country lanes",
  { symmetry: 2, tags: solidColors("rR=%.BwflF") },
  `
  ssssssssssssssssssssssssssssssss
  sggggggggggggggggggggggggggggggg
  sgggggggggggggggggggggggggggfggg
  sggrrrggg===gggrrrgggrrrgggflfgg
  sgrrrrrg=====grrrrrgrrrrrggFfFgg
  sgRRRRRg%%%%%gRRRRRgRRRRRgggBggg
  sg.B.w.g.w.B.g.B.w.g.B.w.ggggggg
  sggsgggggggsgggsgggggsgggggggggg
  ssssssssssssssssssssssssssssssss
  ggggggggggggggsgggggggggggggsggg
  ggggggggggggggsggrrrggggggggsggg
  ggg===gggrrrggsgrrrrrggrrrggsggg
  gg=====grrrrrgsgRRRRRgrrrrrgsggg
  gg%%%%%gRRRRRgsg.B.w.gRRRRRgsggg
  gg.w.B.g.B.w.gsggtgggg.B.w.gsggg
  gggggsgggsggggsggggggggtggggsggg
  sssssssssssssssgggggggggggggssss
  ggggggggggggggsgggggggggggggsggg
  ggggggggg===ggsgggggggggggggsggg
  ggrrrggg=====gsggrrrggggfgggsggg
  grrrrrgg%%%%%gsgrrrrrggflfggsggg
  gRRRRRgg.w.B.gsgRRRRRggFfFggsggg
  g.B.w.gggggtggsg.B.w.gggBgggsggg
  ggtgggggggggggsggtggggggggggsggg
  ggggggggggggggsgggggggggggggsggg
  ggggggggggggggsgggggggggggggsggg
  `,
);
