/** The words with which an editor's file says what blocks a player. */

/** The tag of the tiles that do. */
export const SOLID = "solid";

/** `isSolid`, `Collision layer` and `one_way` become `is solid`, `collision layer` and `one way`. */
const spaced = (word: string | null | undefined): string =>
  (word ?? "")
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .replace(/[\d\s_-]+/g, " ")
    .trim()
    .toLowerCase();

const matching =
  (pattern: RegExp) =>
  (word: string | null | undefined): boolean =>
    pattern.test(spaced(word));

/** For the name of a layer, a class, a property or a tag. */
export const saysSolid = /* @__PURE__ */ matching(
  /^(?:is |has )?(?:solids?|collisions?|colliders?|collides?|collidable|impassable)(?: ?(?:layer|map|mask|grid|tiles?|box|boxes|shapes?|objects))?$/,
);

/** Among the things on a collision layer, those that block for certain. */
export const saysWall = /* @__PURE__ */ matching(/^(?:walls?|blocks?|obstacles?)$/);

/** Things that games give a collision shape or layer only to notice the player there. */
export const saysPassable = /* @__PURE__ */ matching(
  /\b(?:ladders?|climbable|ropes?|vines?|stairs?|triggers?|sensors?|passable|walkable)\b/,
);
