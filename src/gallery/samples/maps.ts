import { sampleExample } from "../example.js";

export const islands = sampleExample(
  "Islands with beaches and forests",
  { symmetry: 8 },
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
  { symmetry: 2 },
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
  %%%%=tttbttttttttttttt~~~~tt=%
  %%%%%=ttttttttttttttttttttt=%%
  %%%%%%=tttt==ttt===ttttttt=%%%
  %%%%%=BtttB=%===%%%===t===%%%%
  %%%%%=btttb=%%%%%%%%%%=%%%%%%%
  `,
);

export const dungeon = sampleExample(
  "Rooms, doors and corridors",
  { symmetry: 2 },
  `
  #####=###############=####
  #++++r+++++++++###+++r+++#
  #+tttttt+ttttt+###+ttttt+#
  #+ssssss+sssss+###+sssss+#
  #+ssssss+sssss+###+sssss+#
  =rssssssrsssssr===rsssssr=
  #+ssssss+sssss+###+sssss+#
  #+ssssss+sssss+###+sssss+#
  #++++r+++++++++###+++r+++#
  #+tttttt+ttttt+######=####
  #+ssssss+sssss+######=####
  #+ssssss+sssss+##=====####
  #+ssbsssrsssss+##=########
  #+ssssss+sssss+##=########
  #+ssssss+++r+++++r+++++++#
  #+++r++++ttttt+ttttttttt+#
  #+tttttt+sssss+sssssssss+#
  #+ssssss+sssss+sssswwsss+#
  #+ssssss+sssssrssss~~sss+#
  #+ssssss+sssss+sssssssss+#
  #+ssssss+sssss+sssssssss+#
  #++++r+++++++++++++++r+++#
  #####=###############=####
  #####=###############=####
  `,
);

export const town = sampleExample(
  "Cottages and trees along country lanes",
  { symmetry: 2 },
  `
  ssssssssssssssssssssssssssssssss
  sggggggggggggggggggggggggggggggg
  sggggggggggggggggggggggggggggggg
  sggrrrggg===gggrrrgggrrrggg===gg
  sgrrrrrg=====grrrrrgrrrrrg=====g
  sgRRRRRg%%%%%gRRRRRgRRRRRg%%%%%g
  sg.B.w.g.w.B.g.B.w.g.B.w.g.w.B.g
  sggsgggggggsgggsgggggsgggggggsgg
  ssssssssssssssssssssssssssssssss
  sgggggggggggggsggggggggggggggggg
  sgggggggggggggsggggggggfgggggggg
  sgg===gggrrrggsggrrrggflfgggfggg
  sg=====grrrrrgsgrrrrrgFfFggflfgg
  sg%%%%%gRRRRRgsgRRRRRggBgggFfFgg
  sg.w.B.g.B.w.gsg.B.w.gggggggBggg
  sggggsgggsggggsggsgggggggggggggg
  ssssssssssssssssssssssssssssssss
  ggggggggggggggsggggggggggggggggg
  ggggggggggggggsggggggggggggggggg
  gggrrrgggrrrggsgggWWWWggggg===gg
  ggrrrrrgrrrrrgsggwwww~wggg=====g
  ggRRRRRgRRRRRgsgggwwwwgggg%%%%%g
  gg.B.w.g.B.w.gsggggggggggg.w.B.g
  gggsgggggsggggsggggggggggggggsgg
  `,
);
