/** Matches the text of a scene that has a layer with cells. */
export const GODOT_CELLS = /(?:tile_map_data|tile_data|"cells")\s*[=:]\s*(?!\s|Packed\w+\(\s*(?:""\s*)?\))/;
