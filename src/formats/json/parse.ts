import { printParseErrorCode, visit, type JSONPath } from "#jsonc-parser";
import { remember } from "../../remember.js";
import { checkLimit, countOf, fail, LIMITS, textOf, type SourceFile, type Tally } from "../source.js";

export interface JsonDocument {
  readonly name: string;
  readonly value: unknown;
  /** `file:line` of the value at a path, or of the nearest value around it. It reads the file again. */
  placeOf(path: readonly PropertyKey[]): string;
}

/** Nobody edits a file this large by hand, so it is not searched for keys that stand twice. */
const HAND_EDITED_LENGTH = 2 ** 20;

export const JSON_PARTS: Tally = {
  unit: "arrays, objects and keys",
  limit: 2 ** 22,
  count: (text) => countOf(text, "[") + countOf(text, "{") + countOf(text, ":"),
};

const spaced = (code: string): string => code.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();

const refuseNesting = (place: string): never =>
  fail(place, `values are nested deeper than the limit of ${LIMITS.nesting}`, "too-large");

/** Takes comments and trailing commas, and refuses a key that stands twice, which `JSON.parse` would drop. */
function parseEdited(name: string, text: string): unknown {
  const open: (unknown[] | Record<string, unknown>)[] = [[]];
  let key = "";
  function add(value: unknown): void {
    const parent = open.at(-1)!;
    if (Array.isArray(parent)) parent.push(value);
    else Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
  }
  function begin(container: (typeof open)[number], line: number): void {
    if (open.length > LIMITS.nesting) refuseNesting(`${name}:${line + 1}`);
    add(container);
    open.push(container);
  }
  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line) => begin({}, line),
      onArrayBegin: (_offset, _length, line) => begin([], line),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onLiteralValue: add,
      onObjectProperty(property, _offset, _length, line) {
        if (Object.hasOwn(open.at(-1)!, property)) fail(`${name}:${line + 1}`, `the key "${property}" stands twice`);
        key = property;
      },
      onError(code, offset, _length, line, column) {
        const cause = offset >= text.trimEnd().length ? "the file ends early" : spaced(printParseErrorCode(code));
        fail(`${name}:${line + 1}:${column + 1}`, `malformed JSON: ${cause}`);
      },
    },
    { allowTrailingComma: true },
  );
  return (open[0] as unknown[])[0];
}

/** Infinity for a value that is nested too deeply. */
function countKeys(value: object, depth = 1): number {
  if (depth > LIMITS.nesting) return Infinity;
  const members = Array.isArray(value) ? value : Object.values(value);
  let count = members === value ? 0 : members.length;
  for (const member of members) if (typeof member === "object" && member) count += countKeys(member, depth + 1);
  return count;
}

/** A large text is not searched for this as it is parsed. */
export function checkNesting(document: JsonDocument): JsonDocument {
  return countKeys([document.value], 0) < Infinity ? document : refuseNesting(document.name);
}

const STRINGS = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

/** The engine's parser is ten times as fast. Its result stands if that has a key for each colon between the strings. */
function parse(name: string, text: string, parts: Tally): unknown {
  const isLarge = text.length > HAND_EDITED_LENGTH;
  if (isLarge) checkLimit(name, parts.count(text), parts.unit, parts.limit);
  try {
    const value: unknown = JSON.parse(text);
    if (isLarge || countKeys([value], 0) === countOf(text.replace(STRINGS, ""), ":")) return value;
  } catch {
    // The other parser takes more, and says where a fault lies.
  }
  return parseEdited(name, text);
}

function lineOf(text: string, path: readonly PropertyKey[]): number {
  const wanted = path.map((step) => String(step).trim().toLowerCase());
  let best = { depth: -1, line: 0 };
  /** Returns whether the wanted value may lie inside this one. */
  function consider(line: number, found: JSONPath): boolean {
    const onTheWay = found.every((step, depth) => String(step).trim().toLowerCase() === wanted[depth]);
    if (onTheWay && found.length > best.depth) best = { depth: found.length, line };
    return onTheWay;
  }
  visit(text, {
    onObjectBegin: (_offset, _length, line, _column, found) => consider(line, found()),
    onArrayBegin: (_offset, _length, line, _column, found) => consider(line, found()),
    // Without these, the visitor does not resume after a value that it was told to skip.
    onObjectEnd() {},
    onArrayEnd() {},
    onLiteralValue: (_value, _offset, _length, line, _column, found) => void consider(line, found()),
  });
  return best.line + 1;
}

/** A file is parsed to tell its format, and then to be read. */
const documents = new WeakMap<SourceFile, JsonDocument>();

export const parseJson = (file: SourceFile, parts = JSON_PARTS): JsonDocument =>
  remember(documents, file, (): JsonDocument => {
    const { name } = file;
    const text = textOf(file);
    const placeOf: JsonDocument["placeOf"] = (path) =>
      text.length > HAND_EDITED_LENGTH ? name : `${name}:${lineOf(text, path)}`;
    return { name, value: parse(name, text, parts), placeOf };
  });
