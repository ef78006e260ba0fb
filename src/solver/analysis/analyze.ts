import { checkKeys } from "../../arguments.js";
import { checkModel, type Model } from "../../model/model.js";
import { remember } from "../../remember.js";
import { checkDepth } from "../../topology/topology.js";
import { findingsOf, type Finding } from "./findings.js";
import { planeOf, type Plane } from "./plane.js";
import { Habitats } from "./habitats.js";

export interface AnalyzeOptions {
  /** The layers of the maps that a 3D model is to fill: 8 by default. */
  readonly depth?: number;
}

export interface Analysis<Name extends string = string> {
  /** One for each tile, and each turned form, that cannot appear freely, and for each group that is cut off. */
  readonly findings: readonly Finding<Name>[];
  readonly plane: Plane;
  /** All of it as lines to print, the gravest first and the plane last. Forms that fare alike share a line. */
  readonly messages: readonly string[];
}

const DEFAULT_DEPTH = 8;
const MAX_DEPTH = 64;

/** Finds the tiles that the rules keep from appearing, and whether the rules can fill maps of any width and height. */
export function analyze<Name extends string>(model: Model<Name>, options: AnalyzeOptions = {}): Analysis<Name> {
  checkModel(model);
  checkKeys(options, "the options of analyze", ["depth"]);
  const { topology } = model;
  const depth = checkDepth(options.depth ?? (topology.name === "cube" ? DEFAULT_DEPTH : 1), topology, MAX_DEPTH);
  const habitats = new Habitats(model, depth);
  const findings = findingsOf(habitats) as Finding<Name>[];
  const plane = planeOf(habitats);
  return { findings, plane, messages: [...linesOf(findings), plane.message] };
}

function linesOf(findings: readonly Finding[]): string[] {
  const groups = new Map<string, Finding[]>();
  for (const finding of findings) {
    const key = `${finding.appears} ${finding.emptySides.length} ${finding.name}`;
    remember(groups, key, () => []).push(finding);
  }
  return Array.from(groups.values(), ([{ message }, ...others]) =>
    others.length ? `${message} (likewise ${others.length} more of its forms)` : message,
  );
}
