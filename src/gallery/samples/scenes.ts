import { sampleExample } from "../example.js";

export const reef = sampleExample(
  "Coral, kelp and fish above the sea bed",
  { symmetry: 2, ground: true },
  `
  WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW
  WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW
  WWWWWWWWoWyyWWWWWWWW~WWWWWWWWWWWWW
  WW~WWWWWWoy#yWWWWWWWWWWWWWWWWWWWWW
  WWWWWWWWoWyyWWWWWWWWWWWWWWWWWWWWWW
  WWWWWWWWWWWWWWWW~WWWWWWWWWoWyyWWWW
  WWWWWWWWWWWWWWWWWWWWWWWWWWWoy#yWWW
  WWWWWWWWWWWWWWWWWWWWWWWWWWoWyyWWWW
  WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW
  WWWWWWWWWWWWWWWWpWWWWWWWWWWWWWWWWW
  WWWlWWWWWWWWWWWp.pWWWWWWWWWWWWWWWW
  WWWGWWWWWWpWWWWWrWWWWWpWWWWWWWWWWW
  WWWWGWWWWp.pWWWWrWWpWp.pWWWWWWWWWW
  WWlWGWWWWWrWWWWrWWp.pWrWWWWWWWWWWW
  WWWGWWWWWWrWWWWrWWWrWWrWWWWWWWlWWW
  WWWGWlWWWWWrWWWrWWrWWrWWWWWWWWGWWW
  WWWWGWWWWWWWrWWWrrWWrWWWWWWWWWWGWW
  WWlWGWWWWWWWWrWWrWWrWWWWWWWWWlWGWW
  WWWGWWWWWpWWWWrWrWrWWWWWWWWWWWGWWW
  WWWGWlWWp.pWWWWrrrWWWWWWWWWWWWGWlW
  WWWWGWWWWrWWWWWWrWWWWWWWWWWWWWWGWW
  WWlWGWWWWrWWWWWWrWWWWWWWWWWWWlWGWW
  WWWGWWWWWWrWWWWWrWWWWWWWWWWWWWGWWW
  WWWGWWWWWWrWWWWWrWWWWWWWWWWWWWGWWW
  ssssssssssssssssssssssssssssssssss
  tttttttttttttttttttttttttttttttttt
  `,
);

export const skyline = sampleExample(
  "Towers with lit windows at dusk",
  { symmetry: 2, ground: true },
  `
  vvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvv
  vvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvv
  v.vvvvrvvvvvv.vvvvvvvv.vvvvvvvvvvv
  vvvvvv#vvvvvvvvvvvvvvvvvvvvvvvvvvv
  vvvvvv#vvvvvvvvvvvvvvvvvvvvvvvvvvv
  vvvv#####vvvvvvvvvvvvvvvvvvvvv.vvv
  vvvv#y#y#vvvvvvvvvvvv%%%vvvvvvvvvv
  vvvv#####vvvvvvvvvvv%%%%%vvvvvvvvv
  vvvv#y#=#vvvvv.vvvvv%o%o%vvvvvvvvv
  vv#######vvvvvvvvvvv%%%%%vvvvvvvvv
  vv#y#y#y#vvvvvvvvvvv%=%o%vvvvvvvvv
  vv#######vvvvvvvvv%%%%%%%%%vvvvvvv
  vv#y#y#y#vvvvvvvvv%=%o%o%o%vvvvvvv
  vv#########vvvvvvv%%%%%%%%%v#####v
  vv#y#=#y#y#vvvvvvv%o%o%=%o%v#=#=#v
  vv#########v%%%%%v%%%%%%%%%v#####v
  vv#=#y#y#y#v%=%=%v%o%o%o%o%v#=#y#v
  vv#########v%%%%%v%%%%%%%%%v#####v
  vv#y#y#=#y#v%o%=%v%o%o%o%=%v#=#y#v
  vv#########v%%%%%v%%%%%%%%%v#####v
  ++++++++++++++++++++++++++++++++++
  ==================================
  `,
);
