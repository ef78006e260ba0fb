/** What each piece of a kit is for, and how often it is drawn. Even weights would give a tangle of bends and junctions. */
import { OUTSIDE } from "./sockets.js";

/** For each turn of all the pieces together that have this role and the same sockets. */
const WEIGHTS = { ground: 8, area: 1, straight: 6, bend: 0.6, end: 0.25, junction: 2, change: 0.3, ramp: 0.02 };
/** Where no rule keeps roads apart, more ground and fewer junctions must. */
const WITHOUT_VERGES = { ...WEIGHTS, ground: 30, area: 6, bend: 2, junction: 0.6 };
/** For each turn that the other pieces have. */
export const EMPTY_WEIGHT = 3;
/** A road is mostly its plainest piece, with a gate or a bridge here and there. */
const PLAINEST = 6;
/** A piece that covers less of its cells than this, beside the best of its role, leaves holes, and is so much rarer. */
const [LEAST_COVER, WITH_HOLES] = [0.9, 0.02];

export type Role = keyof typeof WEIGHTS;

/** In the plural, since a piece may be named "straight" or "end". */
export const tagsFor = (role: Role): string[] => (role === "ground" ? ["grounds"] : ["ways", `${role}s`]);

/** A piece's, clockwise. */
type Sockets = readonly string[];

export const opposite = (sockets: Sockets, face: number): string =>
  sockets[(face + sockets.length / 2) % sockets.length];

export const isGround = (sockets: Sockets): boolean => sockets.every((socket) => socket === OUTSIDE);

/** Such a socket differs from end to end, as where water meets land. */
const SHORE = /[<>]$/;

export function rolesOf(pieces: readonly Sockets[]): Role[] {
  const bare = (socket: string): string => socket.replace(SHORE, "");
  const leadingOn = new Set(
    pieces.flatMap((own) => own.map(bare).filter((socket, face) => socket === bare(opposite(own, face)))),
  );
  const ofAreas = new Set(pieces.filter((own) => own.includes(OUTSIDE) && own.some((each) => SHORE.test(each))).flat());
  const roles = pieces.map((own): Role => {
    const ways = own.filter((socket) => socket !== OUTSIDE);
    if (ways.length === 0) return "ground";
    // It leads to a level that the kit has nothing else for.
    if (ways.some((socket) => !leadingOn.has(bare(socket))) && leadingOn.size > 1) return "ramp";
    if (ways.length === 1) return "end";
    if (ways.length > 2) return ways.every((socket) => ofAreas.has(socket)) ? "area" : "junction";
    if (bare(ways[0]) !== bare(ways[1])) return "change";
    return opposite(own, own.indexOf(ways[0])) === OUTSIDE ? "bend" : "straight";
  });
  // Beside ways that can turn, one that cannot is part of something else, as an overpass is, and would stripe the map.
  const turning = new Set(
    pieces
      .filter((_, at) => !["straight", "ramp"].includes(roles[at]))
      .flat()
      .map(bare),
  );
  turning.delete(OUTSIDE);
  const isStiff = (own: Sockets): boolean => turning.size > 0 && !own.some((socket) => turning.has(bare(socket)));
  return roles.map((role, at) => (role === "straight" && isStiff(pieces[at]) ? "ramp" : role));
}

export function usualWeights(
  pieces: readonly {
    readonly sockets: Sockets;
    readonly role: Role;
    readonly triangles: number;
    readonly cover: number;
  }[],
  hasVerges: boolean,
): number[] {
  const hasGround = pieces.some(({ role }) => role === "ground");
  const keys = pieces.map(({ sockets, role }) => [role, ...new Set([OUTSIDE, ...sockets].sort())].join());
  return pieces.map(({ role, triangles, cover }, at) => {
    const group = pieces.filter((_, other) => keys[other] === keys[at]).map((piece) => piece.triangles);
    const shareOf = (count: number): number => (role === "straight" && count === Math.min(...group) ? PLAINEST : 1);
    const total = group.reduce((sum, count) => sum + shareOf(count), 0);
    const hasHoles = hasGround && pieces.some((other) => other.role === role && cover < LEAST_COVER * other.cover);
    const weight = (hasVerges ? WEIGHTS : WITHOUT_VERGES)[role] * (hasHoles ? WITH_HOLES : 1);
    return Number(((weight * shareOf(triangles)) / total).toPrecision(2));
  });
}
