// What lies around the views: tabs, theme, messages and undo.
import { effect } from "@preact/signals-core";
import { busy, canUndo, failure, notice, tab, TABS, undo } from "../state.js";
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

  bind("problem", () => ({ hidden: !notice.value && !failure.value }));
  bind("problem-text", () => ({ textContent: notice.value || failure.value }));
  bind("dismiss", () => ({ hidden: !notice.value }));
  byId("dismiss").onclick = () => (notice.value = "");
  effect(() => void (byId("views").ariaBusy = String(busy.value)));

  bind("undo", () => ({ disabled: !canUndo.value }));
  byId("undo").onclick = undo;
  addEventListener("keydown", (event) => {
    const isTyping = (event.target as Element).matches("input[type=text], input[type=number], dialog *");
    if (event.key === "z" && (event.ctrlKey || event.metaKey) && !isTyping) undo();
  });
}
