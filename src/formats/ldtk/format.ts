import { cameFrom } from "../editor-data.js";
import type { Format } from "../format.js";
import { readLdtkDraft } from "./draft.js";
import { checkLevelSize } from "./level.js";
import { ldtkPainter } from "./painter.js";
import { LDTK_PARTS, levelsOf, openProject, quoted } from "./project.js";
import { readLdtkLevels } from "./read.js";
import { writeLdtk } from "./write.js";

export const format: Format = {
  title: "an LDtk project",
  mapKeys: ["levels", "layers", "empty", "images"],
  readMaps: (file, files, { levels, layers, empty, images }) =>
    readLdtkLevels(file, files, { levels, layers, empty, images }),
  async adviseOnLevels(file, files) {
    const names = quoted(levelsOf((await openProject(file, files)).project));
    return `a map is one level, so choose one with the option "levels": ${names}`;
  },
  draft: { keys: ["level"], read: (file, files, model, { level }) => readLdtkDraft(file, files, model, { level }) },
  write: (_, map, _files, { name, scale }) => writeLdtk(map, { name, scale, levelFiles: true }),
  checkSize: (_, map) => checkLevelSize(map),
  tallyOf: () => LDTK_PARTS,
  art: "referred",
  paint: (map, files, { view = "top", scale }) =>
    view === "top" && cameFrom("ldtk", map) ? ldtkPainter(map, files, { scale }) : undefined,
};
