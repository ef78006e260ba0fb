/**
 * Godot's text files: sections such as `[node name="Map"]`, each with lines such as `position = Vector2(8, 0)`.
 * Every value knows where it stands in the text, so that a writer can replace it and leave all else as it is.
 */
import { checkLimit, countOf, fail, LIMITS } from "../source.js";

export type Value = null | boolean | number | string | Value[] | Map<Value, Value> | Call;

/** Such as `Vector2(8, 0)` or `ExtResource("1")`. */
export class Call {
  constructor(
    readonly name: string,
    readonly values: readonly Value[],
    /** What stands between the brackets of a packed array of numbers. Few are needed, and they can be long. */
    readonly packed?: Span,
  ) {}
}

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A key with its value. The span is that of both. */
export interface Entry extends Span {
  readonly resource: Resource;
  readonly key: string;
  readonly value: Value;
}

export type Entries = ReadonlyMap<string, Entry>;

export interface Section extends Span {
  readonly resource: Resource;
  readonly kind: string;
  /** Inside the square brackets. */
  readonly attributes: Entries;
  readonly properties: Entries;
}

/** A .tscn or .tres file. Its first section is the header. */
export interface Resource {
  readonly name: string;
  readonly text: string;
  readonly sections: readonly Section[];
}

export const placeOf = ({ resource, start }: Pick<Entry, "resource" | "start">): string =>
  `${resource.name}:${countOf(resource.text.slice(0, start), "\n") + 1}`;

const MAX_SECTIONS = 2 ** 18;

const SPACE = /\s*/y;
const COMMENT = /;.*\s*/y;
const WORD = /[A-Za-z_]\w*/y;
const KEY = /[^\s=[\]"]+/y;
const NUMBER = /-?\d+(?:\.\d*)?(?:e[+-]?\d+)?/iy;
const COLOR = /#[\da-f]+/iy;
const CONSTANT = /(?:true|false|null|nil|nan|-?inf|inf_neg)\b/y;
const ESCAPES: Record<string, string> = { b: "\b", t: "\t", n: "\n", f: "\f", r: "\r" };

function constantOf(word: string): Value {
  if (word.includes("inf")) return word === "inf" ? Infinity : -Infinity;
  return word === "nan" ? NaN : word.startsWith("n") ? null : word === "true";
}

const unescaped = (text: string): string =>
  text.replace(/\\(?:u([\da-fA-F]{4})|U(0[\da-fA-F]{5}|10[\da-fA-F]{4})|(.))/gs, (_, short, long, other) =>
    other === undefined ? String.fromCodePoint(parseInt(short ?? long, 16)) : (ESCAPES[other] ?? other),
  );

class Parser {
  private at = 0;
  private parts = 0;
  private readonly text: string;

  constructor(private readonly resource: Resource) {
    this.text = resource.text;
  }

  /** The next character that counts, or "" at the end. */
  peek(): string {
    this.match(SPACE);
    while (this.text[this.at] === ";") this.match(COMMENT);
    return this.text.charAt(this.at);
  }

  private match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.test(this.text) ? this.text.slice(this.at, (this.at = pattern.lastIndex)) : undefined;
  }

  private expected(what: string): never {
    const place = placeOf({ resource: this.resource, start: this.at });
    const found = this.text.slice(this.at, this.at + 24).split(/\r?\n/)[0];
    if (/^(?:<{7}|={7}|>{7})/.test(found)) fail(place, "the file has a merge conflict; resolve it first");
    return fail(place, `expected ${what}, but ${found ? `found "${found}"` : "the file ends"}`);
  }

  /** For each value and escape, which are what takes memory and time. */
  private count(): void {
    checkLimit(this.resource.name, ++this.parts, "values", LIMITS.elements);
  }

  private take(character: string): boolean {
    return this.peek() === character && ++this.at > 0;
  }

  section(): Section {
    const { resource } = this;
    if (!this.take("[")) this.expected('a section such as "[node"');
    const start = this.at - 1;
    this.peek();
    const kind = this.match(WORD) ?? this.expected("the name of a section");
    const [attributes, properties] = [new Map<string, Entry>(), new Map<string, Entry>()];
    while (!this.take("]")) this.entry(attributes);
    let end = this.at;
    while (!["[", ""].includes(this.peek())) end = this.entry(properties).end;
    return { resource, kind, attributes, properties, start, end };
  }

  private entry(entries: Map<string, Entry>): Entry {
    const { resource, at: start } = this;
    const key = this.peek() === '"' ? this.string() : (this.match(KEY) ?? this.expected("a name"));
    if (!this.take("=")) {
      this.at = start;
      this.expected('a name and "="');
    }
    const entry = { resource, key, value: this.value(0), start, end: this.at };
    entries.set(key, entry);
    return entry;
  }

  private string(): string {
    const { text } = this;
    let end = this.at + 1;
    for (; end < text.length && text[end] !== '"'; end++) {
      if (text[end] !== "\\") continue;
      this.count();
      end++;
    }
    if (end >= text.length) this.expected("a text with a closing quote");
    return unescaped(text.slice(this.at + 1, (this.at = end + 1) - 1));
  }

  private value(depth: number): Value {
    if (depth > LIMITS.nesting) this.expected(`at most ${LIMITS.nesting} brackets inside each other`);
    this.count();
    // These mark a text as a name or a path.
    if (["&", "^", "@"].includes(this.peek())) this.at++;
    if (this.peek() === '"') return this.string();
    if (this.take("[")) return this.list("]", depth);
    if (this.take("{")) {
      const flat = this.list("}", depth);
      return new Map(flat.flatMap((key, at) => (at % 2 ? [] : [[key, flat[at + 1] ?? null] as const])));
    }
    const constant = this.match(CONSTANT);
    if (constant) return constantOf(constant);
    const number = this.match(NUMBER);
    return number ? Number(number) : (this.match(COLOR) ?? this.call(depth));
  }

  private list(closing: string, depth: number): Value[] {
    const values: Value[] = [];
    while (!this.take(closing)) {
      values.push(this.value(depth + 1));
      if (!this.take(",") && !this.take(":") && this.peek() !== closing) this.expected(`"," or "${closing}"`);
    }
    return values;
  }

  private call(depth: number): Value {
    const start = this.at;
    const name = this.match(WORD) ?? this.expected("a value");
    const isTyped = (name === "Array" || name === "Dictionary") && this.take("[");
    if (isTyped) this.list("]", depth);
    if (!this.take("(")) {
      // The name of a type stands alone in `Array[int]` and `Object(Node, …)`.
      if (depth > 0) return new Call(name, []);
      this.at = start;
      this.expected("a value");
    }
    if (!/^Packed(?!String)/.test(name)) {
      const values = this.list(")", depth);
      return isTyped ? (values[0] ?? null) : new Call(name, values);
    }
    const packed = { start: this.at, end: this.text.indexOf(")", this.at) };
    if (packed.end < 0) this.expected(`a ${name} with a closing bracket`);
    this.at = packed.end + 1;
    return new Call(name, [], packed);
  }
}

function checkHeader(header: Section): void {
  const format = header.attributes.get("format")?.value;
  if (format === 1 || format === 2)
    fail(header.resource.name, "this file is from Godot 3 or earlier; open the project in Godot 4, and save it there");
  if (format !== 3 && format !== 4)
    fail(placeOf(header), `Godot 4 writes format=3 or format=4, and this file has ${String(format ?? "none")}`);
}

export function parseResource(name: string, text: string): Resource {
  const sections: Section[] = [];
  const resource = { name, text, sections };
  const parser = new Parser(resource);
  if (parser.peek() === "") fail(name, "the file is empty");
  if (parser.peek() === "[") sections.push(parser.section());
  if (!["gd_scene", "gd_resource"].includes(sections[0]?.kind))
    fail(name, 'this is not a Godot scene or resource, which begins with "[gd_scene" or "[gd_resource"');
  checkHeader(sections[0]);
  while (parser.peek() !== "") checkLimit(name, sections.push(parser.section()), "nodes and resources", MAX_SECTIONS);
  return resource;
}

/** New text in the place of a span, which may be empty. */
export interface Edit extends Span {
  readonly text: Iterable<string>;
}

export function* edited(text: string, edits: readonly Edit[]): Generator<string> {
  let at = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    yield text.slice(at, edit.start);
    yield* typeof edit.text === "string" ? [edit.text] : edit.text;
    at = edit.end;
  }
  yield text.slice(at);
}

export const quoted = (text: string): string => `"${text.replace(/["\\]/g, "\\$&")}"`;
