export { load, loadDraft, loadImage, loadJob, loadMap } from "./load.js";
export { decodePng, encodePng } from "./png.js";
export { save, type SaveOptions } from "./save.js";

export type { MapDraft } from "../formats/draft.js";
export type { ReadOptions } from "../formats/model.js";
export type { Job } from "../formats/job.js";
export type { MapOptions } from "../formats/read.js";
