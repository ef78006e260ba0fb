export const PICTURE_EXTENSIONS = "png webp jpg jpeg aseprite ase";

/** Matches the end of a picture's name. */
export const PICTURE_ENDING = /* @__PURE__ */ (() =>
  new RegExp(`\\.(${PICTURE_EXTENSIONS.replaceAll(" ", "|")})$`, "i"))();
