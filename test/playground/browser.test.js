// One file, so that all the groups share one browser.
import { describe } from "vitest";
import { describeInBrowser } from "../support/browser.js";
import { mapTests } from "./map.js";
import { usePlayground } from "./page.js";
import { sourceTests } from "./sources.js";
import { viewTests } from "./views.js";

describeInBrowser("the playground", () => {
  const open = usePlayground();
  describe("map", () => mapTests(open));
  describe("sources", () => sourceTests(open));
  describe("views", () => viewTests(open));
});
