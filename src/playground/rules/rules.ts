// The Rules tab: the patterns or tiles, what may lie beside each, and what `analyze` finds.
import { computed, effect, signal } from "@preact/signals-core";
import type { Analysis, Model } from "../../index.js";
import { model, report, tab } from "../state.js";
import { byId, choice, element } from "../ui/dom.js";
import { patternSwatch } from "../ui/swatch.js";
import { counted, percent, tileLabel } from "../ui/words.js";
import { Remote } from "../workers/rpc.js";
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

/** The heaviest first, a page at a time. */
function listPatterns(shown: Model): void {
  const { weights } = shown;
  const order = [...weights.keys()].sort((a, b) => weights[b] - weights[a]);
  const [list, more] = [byId("patterns"), byId("more-patterns")];
  function addPage(): void {
    for (const pattern of order.slice(list.childElementCount, list.childElementCount + PAGE)) {
      const label = `${labelOf(shown, pattern)}, weight ${Number(weights[pattern].toPrecision(4))}`;
      const pick = (): number => (selected.value = pattern);
      list.append(choice("pattern", label, pattern === order[0], pick, patternSwatch(shown, pattern)));
    }
    more.hidden = list.childElementCount === order.length;
  }
  byId("patterns-title").textContent = counted(order.length, nounOf(shown));
  selected.value = order[0];
  more.onclick = addPage;
  addPage();
}

function neighboursOf(shown: Model, pattern: number): HTMLElement[] {
  const { weights, topology, rules } = shown;
  const share = weights[pattern] / (weights.reduce((sum, weight) => sum + weight) || 1);
  const title = element("h2", {}, labelOf(shown, pattern));
  const weight = element("p", { className: "note" }, `${percent(share)} of all weight. These may lie next to it:`);
  const sides = rules.map(({ classOf, starts, allowed }, side) => {
    const neighbours = allowed.subarray(starts[classOf[pattern]], starts[classOf[pattern] + 1]);
    const swatches = Array.from(neighbours.subarray(0, MOST_NEIGHBOURS), (each) => {
      const label = labelOf(shown, each);
      return element("span", { role: "img", ariaLabel: label, title: label }, patternSwatch(shown, each));
    });
    const rest = neighbours.length - swatches.length;
    return element(
      "section",
      {},
      element("h3", {}, `${topology.sides[side]}: ${counted(neighbours.length, nounOf(shown))}`),
      element("div", { className: "swatches" }, ...swatches, rest > 0 ? `and ${rest} more` : ""),
    );
  });
  return [element("header", {}, patternSwatch(shown, pattern), element("div", {}, title, weight)), ...sides];
}

function showAnalysis({ findings, plane, messages }: Analysis): void {
  const line = (isGood: boolean, text: string): HTMLElement => element("li", { className: isGood ? "good" : "" }, text);
  const faults = messages.slice(0, -1);
  byId("diagnostics").replaceChildren(
    line(plane.fillable === "yes", plane.message),
    ...(findings.length === 0 ? [line(true, "no tile was found that the rules keep out")] : []),
    ...faults.slice(0, MOST_MESSAGES).map((text) => line(false, text)),
    ...(faults.length > MOST_MESSAGES ? [line(false, `and ${faults.length - MOST_MESSAGES} more`)] : []),
  );
}

export function setUpRules(): void {
  const analyst = new Remote<StudyApi>("study");
  effect(() => {
    for (const id of ["patterns", "patterns-title", "diagnostics"]) byId(id).replaceChildren();
    byId("more-patterns").hidden = true;
    if (!studied.value) return;
    listPatterns(studied.value);
    analyst.call("analyze", studied.value).then(showAnalysis, report);
    return () => analyst.stop();
  });
  effect(() => {
    const [shown, pattern] = [studied.value, selected.value];
    byId("neighbours").replaceChildren(
      ...(shown && pattern < shown.weights.length ? neighboursOf(shown, pattern) : []),
    );
  });
}
