// The Rules tab: the patterns or tiles, what may lie beside each, and what `analyze` finds.
import { computed, effect, signal } from "@preact/signals-core";
import { namesOf } from "../../constraints/names.js";
import type { Analysis, Model } from "../../index.js";
import { volume } from "../../topology/geometry.js";
import { busy, model, tab } from "../state.js";
import { byId, choice, element, paged } from "../ui/dom.js";
import { mention, worded } from "../ui/messages.js";
import { patternSwatch } from "../ui/swatch.js";
import { counted, percent, tileLabel } from "../ui/words.js";
import { startWorker } from "../workers/start.js";
import type { StudyApi } from "../workers/study-worker.js";

const PAGE = 240;
const MOST_NEIGHBOURS = 40;
const MOST_MESSAGES = 50;

const studied = computed(() => (tab.value === "rules" ? model.value : undefined));
const selected = signal(0);

const nounOf = ({ kind }: Model): string => (kind === "overlapping" ? "pattern" : "tile");
const labelOf = (shown: Model, pattern: number): string =>
  shown.kind === "overlapping"
    ? `${shown.window.width}×${shown.window.height} pattern`
    : tileLabel(shown.tiles[pattern]);

const heaviestFirst = ({ weights }: Model): number[] => [...weights.keys()].sort((a, b) => weights[b] - weights[a]);

function listPatterns(shown: Model): void {
  const order = heaviestFirst(shown);
  function choiceOf(pattern: number): HTMLElement {
    const label = `${labelOf(shown, pattern)}, weight ${Number(shown.weights[pattern].toPrecision(4))}`;
    const pick = (): number => (selected.value = pattern);
    const made = choice("pattern", label, pattern === selected.peek(), pick, patternSwatch(shown, pattern));
    made.querySelector("input")!.value = String(pattern);
    return made;
  }
  byId("patterns-title").textContent = counted(order.length, nounOf(shown));
  selected.value = order[0];
  byId("patterns").replaceChildren(...paged(order, PAGE, choiceOf));
}

function goTo(pattern: number): void {
  selected.value = pattern;
  byId("neighbours").focus();
}

/** Shows the rules of a tile, or of the heaviest pattern that holds it. */
function goToTile(shown: Model, word: string): void {
  const flags = namesOf(shown).flags(word, "the page");
  const size = volume(shown.window);
  const holds = (pattern: number): boolean =>
    shown.patterns.subarray(pattern * size, (pattern + 1) * size).some((tile) => flags[tile]);
  goTo(heaviestFirst(shown).find(holds) ?? selected.value);
}

function neighboursOf(shown: Model, pattern: number): HTMLElement[] {
  const { weights, topology, rules } = shown;
  const share = weights[pattern] / (weights.reduce((sum, weight) => sum + weight) || 1);
  const title = element("h2", {}, labelOf(shown, pattern));
  const weight = element("p", { className: "note" }, `${percent(share)} of all weight. These may lie next to it:`);
  const sides = rules.map(({ classOf, starts, allowed }, side) => {
    const neighbours = allowed.subarray(starts[classOf[pattern]], starts[classOf[pattern] + 1]);
    const swatches = paged([...neighbours], MOST_NEIGHBOURS, (each) => {
      const label = labelOf(shown, each);
      const looks = { className: "bare", ariaLabel: label, title: label };
      return element("button", { ...looks, onclick: () => goTo(each) }, patternSwatch(shown, each));
    });
    return element(
      "section",
      {},
      element("h3", {}, `${topology.sides[side]}: ${counted(neighbours.length, nounOf(shown))}`),
      element("div", { className: "swatches" }, ...swatches),
    );
  });
  return [element("header", {}, patternSwatch(shown, pattern), element("div", {}, title, weight)), ...sides];
}

function showAnalysis(shown: Model, { findings, plane, messages }: Analysis): void {
  const pick = (word: string): void => goToTile(shown, word);
  function line(text: string, className = ""): HTMLElement {
    // A message names only the first few tiles of a group.
    const group = findings.find((finding) => finding.group && text.startsWith(finding.message))?.group ?? [];
    const unnamed = group.filter((name) => !text.includes(`"${name}"`));
    const others = paged(unnamed, MOST_NEIGHBOURS, (name) => mention(shown, name, pick));
    return element(
      "li",
      { className },
      ...worded(text, shown, pick),
      ...(others.length > 0 ? [". The others: ", ...others] : []),
    );
  }
  byId("diagnostics").replaceChildren(
    ...paged(messages.slice(0, -1), MOST_MESSAGES, (text) => line(text)),
    line(plane.message, plane.fillable === "yes" ? "good" : ""),
    ...(findings.length === 0 ? [line("no tile was found that the rules keep out", "good")] : []),
  );
}

export function setUpRules(): void {
  effect(() => {
    for (const id of ["patterns", "patterns-title", "diagnostics"]) byId(id).replaceChildren();
    const shown = studied.value;
    const say = (text: string): void => byId("diagnostics").replaceChildren(element("li", { className: "note" }, text));
    if (!shown) return say(busy.value ? "Reading the input…" : "There are no rules to check.");
    say("Checking the rules…");
    listPatterns(shown);
    const analyst = startWorker<StudyApi>("study");
    analyst.api.analyze(shown).then(
      (analysis) => showAnalysis(shown, analysis),
      ({ message }: Error) => say(message),
    );
    return analyst.stop;
  });
  effect(() => {
    const [shown, pattern] = [studied.value, selected.value];
    for (const radio of byId("patterns").querySelectorAll("input")) radio.checked = radio.value === String(pattern);
    byId("neighbours").replaceChildren(
      ...(shown && pattern < shown.weights.length ? neighboursOf(shown, pattern) : []),
    );
  });
}
