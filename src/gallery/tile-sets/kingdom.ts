import { tileSetExample } from "../example.js";
import { sheet } from "../picture.js";
import { tagTiles, tile } from "./tile.js";

const art = sheet(`
  grass        flowers      tree         pines        field        cottage
  gggggggggggg gggggggggggg ggggffffgggg ggfggggggggg gggggggggggg ggggggggBggg
  gggggggggggg gg.ggggggggg ggfflllfffgg gffFgggggggg gyyyyyyyyyyg ggrrrrrrBrgg
  gggggggggggg g.y.gggggGgg ggfllllfffgg gffFgggggggg gyyyyyyyyyyg grrrrrrrrrrg
  ggGgGggggggg gg.ggggggggg gfflllffffFg fffFFggggggg gttttttttttg grrrrrrrrrrg
  gggGgggggggg gggggggggggg gffffffffFFg gffFggggfggg gyyyyyyyyyyg rrrrrrrrrrrr
  gggggggggggg gggggggggggg gfffffffFFFg ffFFFggffFgg gyyyyyyyyyyg RRRRRRRRRRRR
  gggggggggggg ggggggggpggg ggFffffFFFgg ggBggggffFgg gttttttttttg g::::::::::g
  gggggggggggg gggggggpypgg gggFFFFFFggg ggggggfffFFg gyyyyyyyyyyg g.w..BB..w.g
  gggggggggggg ggggggggpggg gggggBBggggg gggggggffFgg gyyyyyyyyyyg g.w..BB..w.g
  gggggggglggg gggGgggggggg gggGGBBGGGgg ggggggffFFFg gttttttttttg g....BB....g
  gggggggggggg gggggggggggg ggggGGGGGggg gggggggGBGGg gGGGGGGGGGGg gGGGssssGGGg
  gggggggggggg gggggggggggg gggggggggggg gggggggggggg gggggggggggg ggggssssgggg

  road         bend         junction     river        meander      pond
  ggggssssgggg ggggssssgggg gggggggggggg ggG~wwww~Ggg ggG~wwww~Ggg ggG~wwww~Ggg
  ggggssssgggg ggggssssgggg gggggggggggg ggG~wwww~Ggg ggG~wwww~GGg ggG~wwww~Ggg
  ggggssssgggg ggggsssssggg gggggggggggg ggG~w~ww~Ggg ggG~wwwww~GG gG~~wwww~~Gg
  ggggstssgggg gggggsssssgg gggggggggggg ggG~w~ww~Ggg gggG~ww~ww~~ gG~wwwwww~Gg
  ggggssssgggg gggggsstssss ssssssssssss ggG~wwww~Ggg gggG~wwwwwww G~wwwwwwww~G
  ggggssssgggg ggggggssssss sssssstsssss ggG~wwww~Ggg ggggG~wwwwww G~wwwwwwww~G
  ggggssssgggg gggggggsssss ssssssssssss ggG~wwww~Ggg ggggGG~wwwww G~wwwwlgww~G
  ggggssssgggg gggggggggsss ssssssssssss ggG~wwww~Ggg gggggGG~~www G~wwwwgpww~G
  ggggsstsgggg gggggggggggg ggggssssgggg ggG~ww~w~Ggg gggggggGG~~~ gG~wwwwww~Gg
  ggggssssgggg gggggggggggg ggggssssgggg ggG~wwww~Ggg gggggggggGGG gG~~wwww~~Gg
  ggggssssgggg gggggggggggg ggggssssgggg ggG~wwww~Ggg gggggggggggg ggGG~~~~GGgg
  ggggssssgggg gggggggggggg ggggssssgggg ggG~wwww~Ggg gggggggggggg ggggGGGGgggg

  bridge       wall         tower        gate         keep
  ggG~wwww~Ggg ggg=+::+=ggg ggg=+==+=ggg ggg=+::+=ggg ggg=+==+=ggg
  ggG~wwww~Ggg ggg=.::.=ggg ggg==::==ggg gg========gg ggg==::==ggg
  ggG~wwww~Ggg ggg=.::.=ggg gg=::RR::=gg gg=::::::=gg gg=::RR::=gg
  gBBBBBBBBBBg ggg=+::+=ggg g=:RRrrRR:== gg=:RRRR:=gg g=:RRrrRR:=g
  sstbttttbtss ggg=+::+=ggg g=:RrrrrR:=+ ss=:RrrR:=ss g=:RrrrrR:=g
  sstbttttbtss ggg=.::.=ggg =:RrryyrrR:= ss=:RrrR:=ss =:RrryyrrR:=
  sstbttttbtss ggg=.::.=ggg =:RrryyrrR:= ss=:RrrR:=ss =:RrryyrrR:=
  sstbttttbtss ggg=+::+=ggg g=:RrrrrR:=+ ss=:RrrR:=ss g=:RrrrrR:=g
  gBBBBBBBBBBg ggg=+::+=ggg g=:RRrrRR:== gg=:RRRR:=gg g=:RRrrRR:=g
  ggG~wwww~Ggg ggg=.::.=ggg gg=::RR::=gg gg=::::::=gg gg=::RR::=gg
  ggG~wwww~Ggg ggg=.::.=ggg ggg==::==ggg gg========gg ggg==::==ggg
  ggG~wwww~Ggg ggg=+::+=ggg ggggg==ggggg ggg=+::+=ggg ggggg==ggggg
`);

const TAGS = {
  open: "grass flowers field",
  woods: "tree pines",
  roads: "road bend junction bridge gate",
  rivers: "river meander pond bridge",
  walls: "wall gate tower keep",
  buildings: "cottage gate tower keep",
  solid: "tree pines cottage river meander pond wall tower keep",
};

export const kingdom = tileSetExample("Roads, rivers, bridges and long castle walls", () => ({
  tiles: tagTiles(TAGS, {
    grass: tile(art.grass, "- - - -", 12),
    flowers: tile(art.flowers, "- - - -", 4),
    tree: tile(art.tree, "- - - -", 7),
    pines: tile(art.pines, "- - - -", 11),
    field: tile(art.field, "- - - -", 2),
    cottage: tile(art.cottage, "- - road -", 6),
    road: tile(art.road, "road - road -", 4, "I"),
    bend: tile(art.bend, "road road - -", 0.6, "L"),
    junction: tile(art.junction, "- road road road", 0.5, "T"),
    river: tile(art.river, "river - river -", 2, "I"),
    meander: tile(art.meander, "river river - -", 0.6, "L"),
    pond: tile(art.pond, "river - - -", 0.01, "T"),
    bridge: tile(art.bridge, "river road river road", 2, "I"),
    wall: tile(art.wall, "wall - wall -", 4, "I"),
    gate: tile(art.gate, "wall road wall road", 2, "I"),
    tower: tile(art.tower, "wall wall - -", 0.1, "L"),
    keep: tile(art.keep, "wall - - -", 0.005, "T"),
  }),
  // Side by side, these would make stubs and tight knots.
  exclude: [
    ["tower", "tower"],
    ["tower", "keep"],
    ["keep", "keep"],
    ["gate", "gate"],
    ["pond", "pond"],
    ["bridge", "bridge"],
    ["bend", "bend"],
    ["bend", "junction"],
    ["junction", "junction"],
  ],
}));
