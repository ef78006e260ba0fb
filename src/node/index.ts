export { load, loadDraft, loadImage, loadJob, loadMap } from "./load.js";
export { decodePng, encodePng } from "./png.js";
export { save, type SaveOptions } from "./save.js";

export type { MapDraft } from "../formats/draft.js";
export type { Job, ReadOptions } from "../formats/options.js";
export type { MapOptions } from "../formats/read.js";
