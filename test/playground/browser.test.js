// One file, so that all the groups share one browser.
import { describe } from "vitest";
import { describeInBrowser } from "../support/browser.js";
import { abilityTests } from "./abilities.js";
import { designTests } from "./design.js";
import { editorTests } from "./editors.js";
import { fileTests } from "./files.js";
import { keepingTests } from "./keeping.js";
import { layoutTests } from "./layout.js";
import { mapTests } from "./map.js";
import { usePlayground } from "./page.js";
import { sourceTests } from "./sources.js";
import { truthTests } from "./truth.js";
import { viewTests } from "./views.js";
import { worldTests } from "./world.js";

describeInBrowser("the playground", () => {
  const open = usePlayground();
  describe("map", () => mapTests(open));
  describe("sources", () => sourceTests(open));
  describe("files", () => fileTests(open));
  describe("editors", () => editorTests(open));
  describe("design", () => designTests(open));
  describe("abilities", () => abilityTests(open));
  describe("truth", () => truthTests(open));
  describe("keeping work", () => keepingTests(open));
  describe("world", () => worldTests(open));
  describe("layout", () => layoutTests(open));
  describe("views", () => viewTests(open));
});
