// Text reaches the page only as text nodes and properties, never as markup.
import { effect, signal, type ReadonlySignal, type Signal } from "@preact/signals-core";

export const byId = <Kind extends HTMLElement = HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Keeps properties of an element up to date with the signals that `properties` reads. */
export function bind(id: string, properties: () => Partial<HTMLInputElement>): void {
  effect(() => void Object.assign(byId(id), properties()));
}

/** Ties a signal to the radio buttons inside an element. */
export function bindRadios<Value extends string>(id: string, value: Signal<Value>): void {
  byId(id).onchange = ({ target }) => (value.value = (target as HTMLInputElement).value as Value);
  effect(() => {
    for (const radio of byId(id).querySelectorAll("input")) radio.checked = radio.value === value.value;
  });
}

/** A radio button that looks like its content. A group of them is one stop for Tab, and arrows move within it. */
export function choice(
  group: string,
  label: string,
  checked: boolean,
  pick: () => void,
  ...content: (Node | string)[]
): HTMLElement {
  const radio = element("input", { type: "radio", name: group, ariaLabel: label, checked, onchange: pick });
  return element("label", { className: "choice", title: label }, radio, ...content);
}

/** Something that the user has asked for, with a button to take it back. */
export function removable(label: string, remove: () => void, ...content: (Node | string)[]): HTMLElement {
  const button = element("button", { className: "quiet", ariaLabel: label, title: label, onclick: remove }, "×");
  return element("span", { className: "removable" }, ...content, button);
}

/** The room inside an element, in device pixels. It is 0×0 while the element is hidden. */
export function roomOf(target: HTMLElement): ReadonlySignal<{ width: number; height: number }> {
  const room = signal({ width: 0, height: 0 });
  new ResizeObserver(([{ contentRect }]) => {
    const [width, height] = [contentRect.width, contentRect.height].map((side) => Math.floor(side * devicePixelRatio));
    room.value = { width, height };
  }).observe(target);
  return room;
}

/** Ties an input to what it shows, and to what a valid change of it does. */
export function field(id: string, shown: () => unknown, apply: (input: HTMLInputElement) => void): void {
  const input = byId<HTMLInputElement>(id);
  bind(id, () => (input.type === "checkbox" ? { checked: Boolean(shown()) } : { value: String(shown() ?? "") }));
  input.onchange = () => input.reportValidity() && apply(input);
}

/** Lists things a page at a time, with a button for the next. */
export function paged<Item>(items: readonly Item[], pageSize: number, draw: (item: Item) => Node): Node[] {
  const rest = items.slice(pageSize);
  const more = element("button", { className: "more" }, `and ${rest.length.toLocaleString("en")} more`);
  more.onclick = () => {
    const next = paged(rest, pageSize, draw);
    more.replaceWith(...next);
    const first = next[0] as HTMLElement;
    (first.querySelector<HTMLElement>("input, button") ?? first).focus();
  };
  return [...items.slice(0, pageSize).map(draw), ...(rest.length > 0 ? [more] : [])];
}

let lastSaved = "";

export function saveFile(file: File): void {
  URL.revokeObjectURL(lastSaved);
  lastSaved = URL.createObjectURL(file);
  element("a", { href: lastSaved, download: file.name }).click();
}

export const prefersCalm = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;
