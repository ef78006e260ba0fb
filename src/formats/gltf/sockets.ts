/**
 * Which faces of a kit's pieces fit. Faces that look the same are one kind. A kind that pieces of several shapes have
 * was made to be joined, as a road is, and fits only itself. Any other is taken for the kind that it nearly is, or else
 * for the outside of its piece. All outsides fit each other, so that a lawn may lie beside a pavement.
 */
import { isPlain, isRaised, isSame, isTall, mismatch, standsOn, type Profile } from "./profile.js";

export const OUTSIDE = "outside";

/** How much of a face may differ from the kind that it is taken for: anyhow, and where things stand on it, as a gate does. */
const MOST_DIFFERENT = 0.25;
const MOST_HIDDEN = 0.7;

interface Kind {
  readonly profile: Profile;
  readonly reversed: Profile;
  readonly isPlain: boolean;
  readonly isSymmetric: boolean;
}

interface Face {
  readonly profile: Profile;
  kind: Kind;
  isReversed: boolean;
}

/** A piece's faces, clockwise. */
type Rim = readonly Face[];

function sortFaces(pieces: readonly (readonly Profile[])[]): Rim[] {
  const kinds: Kind[] = [];
  function faceOf(profile: Profile): Face {
    for (const kind of kinds) {
      if (isSame(profile, kind.profile)) return { profile, kind, isReversed: false };
      if (isSame(profile, kind.reversed)) return { profile, kind, isReversed: !kind.isSymmetric };
    }
    const reversed = profile.toReversed();
    kinds.push({ profile, reversed, isPlain: isPlain(profile), isSymmetric: isSame(profile, reversed) });
    return { profile, kind: kinds.at(-1)!, isReversed: false };
  }
  return pieces.map((profiles) => profiles.map(faceOf));
}

const kindsIn = (rims: readonly Rim[]): Kind[] => [...new Set(rims.flat().map(({ kind }) => kind))];
const having = (rims: readonly Rim[], kind: Kind): Rim[] =>
  rims.filter((rim) => rim.some((face) => face.kind === kind));

/** The same text for pieces whose sockets are the same once they are turned. */
const shapeOf = (sockets: readonly number[]): string =>
  sockets.map((_, turn) => [...sockets.slice(turn), ...sockets.slice(0, turn)].join()).sort()[0];

/** The kinds that were made to be joined. One that differs from end to end needs its mirror image for that. */
function sharedKinds(rims: readonly Rim[]): Set<Kind> {
  const kinds = kindsIn(rims);
  const shapes = new Map(rims.map((rim) => [rim, shapeOf(rim.map(({ kind }) => kinds.indexOf(kind)))]));
  return new Set(
    kinds.filter((kind) => new Set(having(rims, kind).map((rim) => shapes.get(rim))).size > 1 && canMeet(rims, kind)),
  );
}

const canMeet = (rims: readonly Rim[], kind: Kind): boolean =>
  kind.isSymmetric || rims.some((rim) => rim.some((face) => face.kind === kind && face.isReversed));

/** It enters a piece and leaves it again between plain sides, as the rails do in a kit that has only straight ones. */
const runsThrough = (rims: readonly Rim[], kind: Kind): boolean =>
  !kind.isPlain &&
  canMeet(rims, kind) &&
  having(rims, kind).some(
    (rim) =>
      rim.filter((face) => face.kind === kind).length > 1 &&
      rim.every((face) => face.kind === kind || face.kind.isPlain),
  );

/** A high wall has a piece that turns a corner. Houses that reach the side of their cell do not. */
const isHouseSide = (rims: readonly Rim[], kind: Kind): boolean =>
  isTall(kind.profile) &&
  rims.every((rim) => new Set(rim.flatMap((face, at) => (face.kind === kind ? at % (rim.length / 2) : []))).size < 2);

/** How much differs if one kind is taken for another, and Infinity if that is too much. */
function costOf({ profile }: Kind, other: Kind): number {
  const costs = [other.profile, other.reversed].map((target) => {
    const cost = mismatch(profile, target);
    return cost <= MOST_DIFFERENT || (cost <= MOST_HIDDEN && standsOn(profile, target)) ? cost : Infinity;
  });
  return Math.min(...costs);
}

/** The nearest first, since two kinds that become one may then be shared. */
function mergeStrays(rims: readonly Rim[]): void {
  const kinds = kindsIn(rims);
  let shared = sharedKinds(rims);
  const merges = kinds
    .filter((kind) => !shared.has(kind))
    .flatMap((stray) => kinds.map((kind) => ({ stray, kind, cost: kind === stray ? Infinity : costOf(stray, kind) })))
    .filter(({ cost }) => cost < Infinity)
    .sort((a, b) => a.cost - b.cost);
  const left = new Set(kinds);
  for (const { stray, kind } of merges) {
    if (!left.has(stray) || !left.has(kind) || shared.has(stray)) continue;
    if ((kind.isPlain && runsThrough(rims, stray)) || (stray.isPlain && !kind.isSymmetric)) continue;
    for (const face of rims.flat().filter((each) => each.kind === stray)) {
      face.kind = kind;
      face.isReversed =
        !kind.isSymmetric && mismatch(face.profile, kind.reversed) < mismatch(face.profile, kind.profile);
    }
    left.delete(stray);
    shared = sharedKinds(rims);
  }
}

/** The groups of pieces that these kinds join. */
function familiesOf(rims: readonly Rim[], joining: ReadonlySet<Kind>): Rim[][] {
  const unseen = new Set(rims);
  const families: Rim[][] = [];
  for (const first of unseen) {
    const family = new Set([first]);
    const open = new Set(joining);
    for (const rim of family) {
      unseen.delete(rim);
      for (const { kind } of rim) if (open.delete(kind)) for (const other of having(rims, kind)) family.add(other);
    }
    families.push([...family]);
  }
  return families;
}

/** The plain kind that most often lies beside others: the verge of a road and not its tarmac, a wall and not the floor. */
function outsideOf(family: readonly Rim[], joining: ReadonlySet<Kind>): Kind | undefined {
  const faces = family.filter((rim) => rim.some(({ kind }) => kind !== rim[0].kind)).flat();
  const plain = kindsIn(family).filter((kind) => kind.isPlain && joining.has(kind));
  const counts = plain.map((kind) => faces.filter((face) => face.kind === kind).length);
  return plain[counts.indexOf(Math.max(...counts))];
}

interface Joints {
  readonly rims: readonly Rim[];
  /** The kinds that fit only themselves. */
  readonly joining: ReadonlySet<Kind>;
  /** The kinds with which the families of pieces end. */
  readonly outsides: ReadonlySet<Kind>;
}

function findJoints(pieces: readonly (readonly Profile[])[]): Joints {
  const rims = sortFaces(pieces);
  mergeStrays(rims);
  const shared = sharedKinds(rims);
  const isRamp = (kind: Kind): boolean =>
    kind.isSymmetric && [...shared].some(({ profile }) => isRaised(kind.profile, profile));
  const joining = new Set(
    kindsIn(rims).filter(
      (kind) => (shared.has(kind) || runsThrough(rims, kind) || isRamp(kind)) && !isHouseSide(rims, kind),
    ),
  );
  const outsides = familiesOf(rims, joining).flatMap(
    (family) => outsideOf(family, joining) ?? kindsIn(family).filter((kind) => !joining.has(kind)),
  );
  for (const kind of outsides) joining.delete(kind);
  return { rims, joining, outsides: new Set(outsides) };
}

/**
 * Which pieces have a kind of face that could fill a map, but to which no piece leads from the ground. The first draw
 * would decide between the kit's terrain and a carpet of towers, or the same terrain in snow.
 */
export function findStrangers(pieces: readonly (readonly Profile[])[]): boolean[] {
  const { rims, joining, outsides } = findJoints(pieces);
  const reached = new Set(outsides);
  for (const kind of reached)
    if (kind.isPlain || outsides.has(kind)) for (const next of kindsIn(having(rims, kind))) reached.add(next);
  const fills = (kind: Kind): boolean => rims.some((rim) => rim.every((face) => face.kind === kind));
  const strange = [...joining].filter((kind) => !reached.has(kind) && (kind.isPlain || fills(kind)));
  // Without ways on the ground, the strangers may be the kit's terrain.
  const hasWays = [...reached].some((kind) => joining.has(kind));
  return rims.map((rim) => hasWays && rim.some(({ kind }) => strange.includes(kind)));
}

/** For the faces of each piece, sockets as `tiledModel` takes them. Each is named after the first piece that has it. */
export function findSockets(names: readonly string[], pieces: readonly (readonly Profile[])[]): string[][] {
  const { rims, joining } = findJoints(pieces);
  const labels = new Map<Kind, string>();
  for (const kind of joining) {
    const piece = rims.findIndex((rim) => rim.some((face) => face.kind === kind));
    labels.set(kind, `${names[piece]}:${rims[piece].findIndex((face) => face.kind === kind) + 1}`);
  }
  return rims.map((rim) =>
    rim.map(({ kind, isReversed }) =>
      labels.has(kind) ? labels.get(kind)! + (kind.isSymmetric ? "" : isReversed ? "<" : ">") : OUTSIDE,
    ),
  );
}
