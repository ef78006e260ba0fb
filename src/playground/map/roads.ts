// The Roads tool: places that are to be joined, and the tiles to join them with.
import { computed, effect, signal } from "@preact/signals-core";
import type { Model } from "../../index.js";
import { isSamePlace, type Roads } from "../recipe/recipe.js";
import { model } from "../state.js";
import { bind, bindRadios, byId } from "../ui/dom.js";
import { allWords, covers, isColor, listToggles, tilesOf, toggled } from "../ui/palette.js";
import { changeDemand, held } from "./edits.js";
import { namesUnder, type Tool } from "./tool.js";

/** A first guess, from the model's words. */
function usualRoads(of: Model): Roads {
  const paths: string[] = [];
  for (const word of allWords(of))
    if (/road|street|path|trail|bridge|paving/i.test(word) && !covers(of, paths, word)) paths.push(word);
  return { paths, stop: allWords(of).find((word) => /^towns?$/i.test(word)) ?? "", places: [] };
}

const usual = computed(() => model.value && usualRoads(model.value));
/** A copy, so that the controls are set again after a refusal. */
const roads = computed(() => ({ ...(held.value.roads ?? usual.value!) }));
const paths = computed(() => [...(roads.value.paths ?? [])]);
/** What a click sets. */
const aim = signal<"places" | "paths">("places");

const adjust = (changes: (now: Roads) => Partial<Roads>): void =>
  changeDemand("roads", (now = usual.value!) => ({ ...now, ...changes(now) }));

const togglePaths = (words: readonly string[], of: Model): void =>
  adjust((now) => ({ paths: toggled(of, now.paths, words) }));

export const roadsTool: Tool = {
  setUp() {
    bindRadios("road-aims", aim);
    bind("road-tiles", () => ({ hidden: aim.value !== "paths" }));
    bind("drop-roads", () => ({ disabled: !held.value.roads }));
    byId("drop-roads").onclick = () => changeDemand("roads", () => undefined);
  },
  hint() {
    const { stop, places } = roads.value;
    if (aim.value === "paths") return "Click the tiles that roads are made of, bridges too.";
    if (paths.value.length === 0) return "First say which the road tiles are.";
    if (places.length === 1 && !stop) return "Now click a second place.";
    return `Click the map to add ${stop ? `“${stop}” there` : "a place"}, and again to remove it.`;
  },
  takeUp(of) {
    aim.value = paths.peek().length > 0 ? "places" : "paths";
    const select = byId<HTMLSelectElement>("road-stop");
    const stops = allWords(of).filter((word) => !isColor(word));
    select.replaceChildren(
      new Option("the places that I click", ""),
      ...stops.map((word) => new Option(`all “${word}”`, word)),
    );
    select.onchange = ({ target }) => {
      const stop = (target as HTMLSelectElement).value;
      adjust(() => ({ stop }));
    };
    const stopSelect = effect(() => void (select.value = roads.value.stop));
    const stopTiles = listToggles(byId("road-tiles"), of, paths, (word) => togglePaths([word], of));
    return () => (stopSelect(), stopTiles());
  },
  apply(stroke) {
    if (aim.value === "paths") return togglePaths(namesUnder(stroke), model.value!);
    // A drag moves a place.
    const [first, last] = [stroke[0], stroke.at(-1)!];
    adjust(({ places }) => {
      const others = places.filter((at) => !isSamePlace(at, first) && !isSamePlace(at, last));
      return { places: isSamePlace(first, last) && others.length < places.length ? others : [...others, last] };
    });
  },
  marks: (_, of) => ({
    places: roads.value.places,
    outlined: aim.value === "paths" ? tilesOf(of, paths.value) : undefined,
  }),
};
