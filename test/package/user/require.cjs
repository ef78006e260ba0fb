/* eslint-disable @typescript-eslint/no-require-imports */
require("./use.cjs")({
  core: require("tilewave"),
  formats: require("tilewave/formats"),
  gallery: require("tilewave/gallery"),
  node: require("tilewave/node"),
  store: require("tilewave/store"),
  workers: require("tilewave/workers"),
});
