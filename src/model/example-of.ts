import type { Samples } from "./learned/sample.js";
import type { Model } from "./model.js";

const samplesByModel = new WeakMap<Model, Samples>();

export function keepSamples(model: Model, samples: Samples): void {
  if (!model.examples) samplesByModel.set(model, samples);
}

/** What the maps of a model can be compared with: its examples, or else the samples that it was read from. */
export const exampleOf = (model: Model): Model | Samples | undefined =>
  model.examples ? model : samplesByModel.get(model);
