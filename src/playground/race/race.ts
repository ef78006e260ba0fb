// The Race tab: how many maps each solver finishes in the same time.
import { effect, signal } from "@preact/signals-core";
import type { Model } from "../../index.js";
import { model, tab } from "../state.js";
import { bind, byId } from "../ui/dom.js";
import { plainly } from "../ui/messages.js";
import { show } from "../ui/swatch.js";
import { counted, duration } from "../ui/words.js";
import type { RaceApi, Score } from "../workers/race-worker.js";
import { startWorker, type Started } from "../workers/start.js";

/** For each solver. The warm-up lets the browser compile both, and does not count. */
const WARM_UP_MS = 200;
const RACE_MS = 1500;
const LANES = ["tilewave", "reference"];
const NO_SCORE: Score = { maps: 0, spent: 0, spentOnMaps: 0 };

/** While a race is on. */
const track = signal<Started<RaceApi> | undefined>();

const timeOf = ({ maps, spentOnMaps }: Score): number => spentOnMaps / maps;
const say = (text: string, className = ""): void =>
  void Object.assign(byId("verdict"), { textContent: text, className });

function showScores(scores: readonly Score[]): void {
  const most = Math.max(1, ...scores.map(({ maps }) => maps));
  const done = Math.min(RACE_MS, ...scores.map(({ spent }) => spent)) / RACE_MS;
  scores.forEach((score, lane) => {
    const part = (name: string): HTMLElement => byId(`${LANES[lane]}-lane`).querySelector(name)!;
    part(".count").textContent = counted(score.maps, "map");
    part(".pace").textContent = score.maps > 0 ? `${duration(timeOf(score))} a map` : "";
    part(".bar span").style.width = `${(100 * done * score.maps) / most}%`;
    show(part("canvas") as HTMLCanvasElement, score.latest ?? new ImageData(1, 1));
  });
}

function verdictOf([ours, theirs]: readonly Score[]): string {
  if (ours.maps === 0)
    return theirs.maps === 0 ? "Neither solver finished a map." : "Only the reference finished a map.";
  if (theirs.maps === 0) return `The reference finished no map in ${duration(theirs.spent)}. Try a smaller size.`;
  const lead = timeOf(theirs) / timeOf(ours);
  const [winner, factor] = lead >= 1 ? ["tilewave", lead] : ["The reference", 1 / lead];
  return `${winner} was ${factor.toFixed(factor < 10 ? 1 : 0)}× as fast in this browser.`;
}

async function heat(raced: Model, ms: number, onTurn?: (scores: Score[]) => void): Promise<Score[]> {
  const { api } = track.value!;
  await api.start(raced, Number(byId<HTMLSelectElement>("race-size").value));
  for (;;) {
    const scores = await api.turn();
    onTurn?.(scores);
    if (scores.every(({ spent }) => spent >= ms)) return scores;
  }
}

function stop(): void {
  track.peek()?.stop();
  track.value = undefined;
}

function reset(): void {
  stop();
  showScores([NO_SCORE, NO_SCORE]);
  say("");
}

async function race(raced: Model): Promise<void> {
  reset();
  track.value = startWorker("race");
  say("Racing…");
  await heat(raced, WARM_UP_MS);
  say(verdictOf(await heat(raced, RACE_MS, showScores)));
  stop();
}

export function setUpRace(): void {
  bind("start-race", () => ({ textContent: track.value ? "Stop" : "Start the race", disabled: !model.value }));
  byId("start-race").onclick = () =>
    track.value ? reset() : race(model.value!).catch(({ message }: Error) => (reset(), say(plainly(message), "bad")));
  byId("race-size").onchange = reset;
  effect(() => model.value && reset);
  // Other tabs have work of their own, which would spoil the timing. A result stays.
  tab.subscribe((shown) => shown !== "race" && track.value && reset());
}
