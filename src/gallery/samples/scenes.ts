import { sampleExample } from "../example.js";

export const reef = sampleExample(
  "Coral, kelp and fish above the sea bed",
  { symmetry: 2, ground: true },
  `
  WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW
  WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW
  WWWWWWWWoWyyWWWWWWWWWWWWWWWWWWWWWW
  WWWWWWWWWoy#yWWWWWWWWWWWWWWWWWWlWW
  WWWWWWWWoWyyWWWWWWWWWWWWWWWWWWWGWW
  WWlWWWWWWWWWWWWWWWWWWW~WWWWWWlWGWW
  WWGWWWWWWWWWWWWWWWWWWWWWWWWWWWGWWW
  WWGWlWWWWWWWWWWWWWWWWWWWWWWWWWGWlW
  WWWGWWWWWWWWWpWWWWWWWWWWWWWWWWWGWW
  WWWGWWWWWWWWp.pWWWWWWWWWWWWWWlWGWW
  WlWGWWWWWWWWWrWWWWWWWWWWWWWWWWGWWW
  WWGWWWWWWWWWWrWWWpWWWWWWWWWWWWGWWW
  WWGWlWWWWpWWrWWWp.pWWWWWlWWWWWGWlW
  WWWGWWWWp.pWrWWWWrWWWWWWGWWWWWWGWW
  WlWGWWWWWrWWWrWWWrWWWWlWGWWWWlWGWW
  WWGWWWWWWrWWWrWWrWWWWWWGWWWWWWGWWW
  WWGWWWWWWWrWWrWWrWWWWWWGWlWWWWGWlW
  WWGWlWWWWWrWWrWrWWWWWWWWGWWWWWWGWW
  WWWGWWWWWWWrWrrWWWWWWWlWGWWWWWWGWW
  WlWGWWWWWWWWrrWWWWWWWWWGWWWWWlWGWW
  WWGWWWWWWWWWWrWWWWWWWWWGWWWWWWGWWW
  WWGWWWWWWWWWWrWWWWWWWWWGWWWWWWGWWW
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
  vvvvvrvvvvvvvvvvvvvv%%%vvvvvvvvvvv
  vvvvv#vvvvvvvvvvvvv%%%%%vvvvvvvvvv
  vvvvv#vvvvvvv.vvvvv%o%o%vvvvvvvvvv
  vvv#####vvvvvvvvvvv%%%%%vvvvvvvvvv
  vvv#=#y#vvvvvvvvvvv%o%o%vvvvvvvvvv
  vvv#####vvvvvvvvvvv%%%%%vvv#######
  vvv#y#y#vvvvvvvvvvv%=%o%vvv#y#y#y#
  v#######vvvvvvvvv%%%%%%%%%v#######
  v#y#y#=#vvvvvvvvv%o%o%o%=%v#y#y#y#
  v#######vvv%%%%%v%%%%%%%%%v#######
  v#y#y#y#vvv%o%o%v%o%o%=%o%v#y#y#y#
  v#########v%%%%%v%%%%%%%%%v#######
  v#y#y#y#y#v%o%=%v%=%o%o%o%v#y#y#y#
  v#########v%%%%%v%%%%%%%%%v#######
  v#y#=#y#=#v%=%=%v%o%o%o%o%v#y#y#y#
  v#########v%%%%%v%%%%%%%%%v#######
  v#=#y#y#y#v%o%=%v%o%=%o%o%v#y#y#y#
  v#########v%%%%%v%%%%%%%%%v#######
  v#y#y#=#y#v%o%o%v%o%o%o%=%v#y#y#y#
  v#########v%%%%%v%%%%%%%%%v#######
  v#y#y#y#y#v%o%o%v%o%o%=%o%v#y#y#y#
  v#########v%%%%%v%%%%%%%%%v#######
  v#y#y#y#y#v%o%=%v%=%o%o%o%v#y#y#y#
  v#########v%%%%%v%%%%%%%%%v#######
  v#y#=#y#=#v%=%=%v%o%o%o%o%v#y#y#y#
  v#########v%%%%%v%%%%%%%%%v#######
  ++++++++++++++++++++++++++++++++++
  ==================================
  `,
);
