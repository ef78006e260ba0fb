import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import type { ErrorCode } from "../errors.js";
import { checkLimit, countOf, fail, LIMITS, textOf, type SourceFile, type Tally } from "./source.js";

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

interface Origin {
  readonly name: string;
  readonly text: string;
}

/** Whether one letter is added, dropped, changed, or exchanged with the next. */
function isSlip(typed: string, word: string): boolean {
  let at = 0;
  while (at < word.length && typed[at] === word[at]) at++;
  const [a, b] = [typed.slice(at), word.slice(at)];
  return a.slice(1) === b || a === b.slice(1) || a.slice(1) === b.slice(1) || a === b[1] + b[0] + b.slice(2);
}

/**
 * An element. Names of elements and attributes, and keywords, match in any letter case.
 * An attribute reader without a fallback makes the attribute required.
 */
export class XmlNode {
  /** In lower case. */
  readonly name: string;

  constructor(
    private readonly element: XmlElement,
    private readonly origin: Origin,
  ) {
    this.name = element.name.toLowerCase();
  }

  /** `file:line`. It counts lines, so ask for it only on the way to a message. */
  get place(): string {
    const { name, text } = this.origin;
    let line = 1;
    for (let at = text.indexOf("\n"); at >= 0 && at < this.element.start; at = text.indexOf("\n", at + 1)) line++;
    return `${name}:${line}`;
  }

  /** All the text inside. */
  get content(): string {
    return this.element.text;
  }

  /** As they are spelt in the file. */
  get attributeNames(): string[] {
    return Object.keys(this.element.attributes);
  }

  fail(cause: string, code?: ErrorCode): never {
    return fail(this.place, cause, code);
  }

  /** The child elements: all of them, or those with one of these names. */
  children(...names: string[]): XmlNode[] {
    const wanted = names.map((name) => name.toLowerCase());
    return this.element.children
      .filter((child) => child instanceof XmlElement)
      .filter((child) => wanted.length === 0 || wanted.includes(child.name.toLowerCase()))
      .map((child) => new XmlNode(child, this.origin));
  }

  child(name: string): XmlNode | undefined {
    return this.children(name)[0];
  }

  /** The value exactly as written. */
  raw(attribute: string): string | undefined {
    const { attributes } = this.element;
    if (attribute in attributes) return attributes[attribute];
    const lower = attribute.toLowerCase();
    for (const key in attributes) if (key.toLowerCase() === lower) return attributes[key];
    return undefined;
  }

  /** Other programs add attributes of their own, so only those that are one slip from a known one are refused. */
  refuseMisspelt(known: readonly string[]): void {
    const lower = known.map((name) => name.toLowerCase());
    for (const given of this.attributeNames) {
      if (lower.includes(given.toLowerCase())) continue;
      const meant = known[lower.findIndex((name) => name.length > 3 && isSlip(given.toLowerCase(), name))];
      if (meant) this.fail(`<${this.name}> has no attribute "${given}"; did you mean "${meant}"?`);
    }
  }

  has(attribute: string): boolean {
    return this.raw(attribute) !== undefined;
  }

  /** The value without the spaces around it. */
  string(attribute: string, fallback?: string): string {
    return this.read(attribute, fallback, "text", (text) => text);
  }

  number(attribute: string, fallback?: number): number {
    return this.read(attribute, fallback, "a number", (text) =>
      DECIMAL.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined,
    );
  }

  integer(attribute: string, fallback?: number, min = -Infinity, max = Infinity): number {
    const range = max < Infinity ? ` from ${min} to ${max}` : min > -Infinity ? ` of at least ${min}` : "";
    return this.read(attribute, fallback, `a whole number${range}`, (text) => {
      const value = DECIMAL.test(text) ? Number(text) : NaN;
      return Number.isSafeInteger(value) && value >= min && value <= max ? value : undefined;
    });
  }

  boolean(attribute: string, fallback?: boolean): boolean {
    return this.read(attribute, fallback, "true or false", (text) =>
      /^(?:true|1)$/i.test(text) ? true : /^(?:false|0)$/i.test(text) ? false : undefined,
    );
  }

  /** One of `choices`, as it is spelt there. */
  keyword<Choice extends string>(attribute: string, choices: readonly Choice[], fallback?: Choice): Choice {
    return this.read(attribute, fallback, `one of ${choices.map((choice) => `"${choice}"`).join(", ")}`, (text) =>
      choices.find((choice) => choice.toLowerCase() === text.toLowerCase()),
    );
  }

  private read<Value>(
    attribute: string,
    fallback: Value | undefined,
    expected: string,
    parse: (text: string) => Value | undefined,
  ): Value {
    const text = this.raw(attribute)?.trim();
    if (text === undefined) return fallback ?? this.fail(`<${this.name}> lacks the attribute "${attribute}"`);
    return parse(text) ?? this.fail(`"${attribute}" of <${this.name}> must be ${expected}, not "${text.slice(0, 40)}"`);
  }
}

function tooDeep(name: string): never {
  return fail(name, `elements are nested deeper than the limit of ${LIMITS.nesting}`, "too-large");
}

function checkNesting(name: string, element: XmlElement, depth: number): void {
  if (depth > LIMITS.nesting) tooDeep(name);
  for (const child of element.children) if (child instanceof XmlElement) checkNesting(name, child, depth + 1);
}

export const XML_ELEMENTS: Tally = {
  unit: "elements",
  limit: LIMITS.elements,
  count: (text) => countOf(text, "<") - countOf(text, "</"),
};

/** The root element, which must have one of the names in `roots` (in lower case) if any are given. */
export function readXml(file: SourceFile, ...roots: string[]): XmlNode {
  const { name } = file;
  // Blank lines above the declaration are not XML, but editors leave them. A comment in its place keeps line numbers.
  const text = textOf(file).replace(/^(\s+)<\?xml\s([^>]*)\?>/i, "$1<!--$2-->");
  checkLimit(name, XML_ELEMENTS.count(text), XML_ELEMENTS.unit, XML_ELEMENTS.limit);

  let element: XmlElement;
  try {
    element = parseXml(text, { includeOffsets: true }).root!;
  } catch (error) {
    // The parser recurses, so extreme nesting ends in a stack overflow.
    if (!(error instanceof XmlError)) tooDeep(name);
    fail(`${name}:${error.line}`, `malformed XML: ${error.message.split(" (line ")[0].slice(0, 120)}`);
  }
  checkNesting(name, element, 1);
  const root = new XmlNode(element, { name, text });
  if (roots.length > 0 && !roots.includes(root.name)) {
    root.fail(`expected ${roots.map((expected) => `<${expected}>`).join(" or ")}, not <${root.name}>`);
  }
  return root;
}

/** Text that is safe in an attribute or an element. Characters that XML cannot hold at all become U+FFFD. */
export const escapeXml = (text: string): string =>
  text
    .replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd")
    .replace(/[<>&"'\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);

/** ` a="1" b="2"`, escaped, without those that are undefined. */
export const xmlAttributes = (values: Readonly<Record<string, string | number | undefined>>): string =>
  Object.entries(values)
    .map(([name, value]) => (value === undefined ? "" : ` ${name}="${escapeXml(String(value))}"`))
    .join("");
