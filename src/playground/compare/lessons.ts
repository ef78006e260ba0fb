// What `learn` found in the level, each with a switch.
import { effect } from "@preact/signals-core";
import { lessonsOf, type Lesson, type Model } from "../../index.js";
import { LESSON_KEYS } from "../../model/lessons/lessons.js";
import { changeReading, model, recipe } from "../state.js";
import { byId, element } from "../ui/dom.js";
import { LABELS, worded } from "../ui/messages.js";
import { wordLook } from "../ui/palette.js";

type Option = Lesson["option"];

const OPTIONS: readonly Option[] = ["upright", ...LESSON_KEYS];

/** Windows of one cell leave only the rules. */
const offOf = (option: Option): 1 | false => (option === "window" ? 1 : false);

/** Long lists of names say less than the tiles' looks. */
function detailsOf(lessons: readonly Lesson[], of: Model): (Node | string)[] {
  const text = lessons.map(({ message }) => message.replace(/\[(?=")|(?<="|more)\]|(?<="),/g, "")).join("; ");
  return worded(text, of).map((part) => {
    if (typeof part === "string") return part;
    const { title } = part as HTMLElement;
    return element("span", { className: "mention", role: "img", title, ariaLabel: title }, wordLook(of, title));
  });
}

function rowOf(option: Option): { row: HTMLElement; show(of: Model | undefined, isOff: boolean): void } {
  const box = element("input", { type: "checkbox", role: "switch", ariaLabel: LABELS[option] });
  box.onchange = () => changeReading({ [option]: box.checked ? undefined : offOf(option) });
  const detail = element("span", { className: "note" });
  const row = element("li", {}, element("label", { className: "check" }, box, LABELS[option]), detail);
  function show(of: Model | undefined, isOff: boolean): void {
    const hasNone = !of || (option === "window" && of.examples?.lessons?.window === 1);
    const found = hasNone ? [] : lessonsOf(of).filter((lesson) => lesson.option === option);
    // While the level is read again, the switch stays under the hand.
    const isWaiting = !row.hidden && !isOff && of?.examples?.lessons?.options[option] === offOf(option);
    row.hidden = !isOff && found.length === 0 && !isWaiting;
    box.checked = !isOff;
    detail.replaceChildren(...(isOff || !of ? ["off"] : detailsOf(found, of)));
  }
  return { row, show };
}

export function setUpLessons(): void {
  const rows = OPTIONS.map(rowOf);
  byId("lessons").append(...rows.map(({ row }) => row));
  effect(() => {
    const { reading } = recipe.value;
    rows.forEach(({ show }, at) => show(model.value, reading[OPTIONS[at]] === offOf(OPTIONS[at])));
    const isBare = rows.every(({ row }) => row.hidden);
    byId("learned").hidden = isBare && model.value?.kind !== "learned";
    byId("no-lessons").hidden = !isBare;
  });
}
