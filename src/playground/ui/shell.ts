// What lies around the views: tabs, theme and undo.
import { effect } from "@preact/signals-core";
import { isAwaited } from "../map/playback.js";
import { canRedo, canUndo, redo, tab, TABS, undo } from "../state.js";
import { bind, byId } from "./dom.js";
import { ARROWS } from "./strokes.js";

function setUpTabs(): void {
  TABS.forEach((name, index) => {
    const button = byId(`${name}-tab`);
    bind(button.id, () => ({ ariaSelected: String(tab.value === name), tabIndex: tab.value === name ? 0 : -1 }));
    bind(`${name}-view`, () => ({ hidden: tab.value !== name }));
    button.onclick = () => (tab.value = name);
    button.onkeydown = ({ key }) => {
      if (!ARROWS[key]?.x) return;
      tab.value = TABS.at((index + ARROWS[key].x) % TABS.length)!;
      byId(`${tab.value}-tab`).focus();
    };
  });
}

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const theme = dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  dataset.theme = theme === "dark" ? "light" : "dark";
}

export function setUpShell(): void {
  setUpTabs();
  byId("theme").onclick = switchTheme;

  effect(() => void (byId("views").ariaBusy = String(isAwaited.value)));

  bind("undo", () => ({ disabled: !canUndo.value }));
  byId("undo").onclick = undo;
  bind("redo", () => ({ disabled: !canRedo.value }));
  byId("redo").onclick = redo;
  addEventListener("keydown", (event) => {
    const isTyping = (event.target as Element).matches("input[type=text], input[type=number], dialog *");
    const key = event.key?.toLowerCase();
    if (isTyping || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  });
}
