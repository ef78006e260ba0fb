// Looking closer at the map. At a zoom of 1 all of it is in view, so the camera's art is the map at that size.
import { computed, effect, signal, type ReadonlySignal } from "@preact/signals-core";
import type { Point } from "../../index.js";
import type { Extent } from "../look.js";
import { recipe } from "../state.js";
import { Camera } from "../ui/camera.js";
import { bind, byId } from "../ui/dom.js";
import { ARROWS } from "../ui/strokes.js";
import { toolName } from "./tools.js";

/** In CSS pixels, the side of a cell at the greatest zoom. */
const LARGEST_CELL = 96;

/** The whole map, in CSS pixels. */
interface Fitted extends Extent {
  readonly columns: number;
}

/** Gives the zoom. `cursor` is where the keyboard is on the map, in shares of its sides. */
export function followZoom(
  fitted: ReadonlySignal<Fitted | undefined>,
  cursor: () => Point | undefined,
): ReadonlySignal<number> {
  const [zoom, map, backdrop] = [signal(1), byId("map"), byId("map-backdrop")];
  const camera: Camera = new Camera(backdrop, () => queueMicrotask(keepInView));
  /** After a whole move, since a zoom pans there and back. */
  function keepInView(): void {
    const { width = 0, height = 0, columns = 1 } = fitted.peek() ?? {};
    camera.limits = { least: 1, most: Math.max(1, (LARGEST_CELL * columns) / (width || 1)) };
    camera.zoom = Math.min(camera.zoom, camera.limits.most);
    const within = (at: number, length: number, room: number): number => {
      const most = Math.max(0, length - room / camera.zoom) / 2;
      return Math.max(-most, Math.min(most, at));
    };
    camera.x = within(camera.x, width, backdrop.clientWidth);
    camera.y = within(camera.y, height, backdrop.clientHeight);
    map.style.translate = `${-camera.x * camera.zoom}px ${-camera.y * camera.zoom}px`;
    zoom.value = camera.zoom;
  }
  map.addEventListener("pointermove", ({ pointerType, buttons, movementX, movementY }) => {
    if (toolName.value === "inspect" && pointerType === "mouse" && buttons === 1) camera.pan(-movementX, -movementY);
  });
  map.addEventListener("keydown", ({ key }) => {
    const [at, size] = [ARROWS[key] && cursor(), fitted.value];
    if (!at || !size) return;
    Object.assign(camera, { x: (at.x - 0.5) * size.width, y: (at.y - 0.5) * size.height });
    keepInView();
  });
  effect(() => void (fitted.value && queueMicrotask(keepInView)));
  bind("zoom-to-fit", () => ({ hidden: zoom.value === 1 }));
  byId("zoom-to-fit").onclick = () => camera.zoomBy(0);
  computed(() => recipe.value.work).subscribe(() => camera.zoomBy(0));
  return zoom;
}
