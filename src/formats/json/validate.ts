/** Building blocks for schemas that take keywords in any letter case, and plain messages for what they refuse. */
import * as z from "zod/mini";
import { show } from "../../arguments.js";
import { fail } from "../source.js";
import { isObject } from "./is-object.js";
import type { JsonDocument } from "./parse.js";

type Shape = Record<string, z.ZodMiniType>;
export type Path = readonly PropertyKey[];
type Lenient<Schema extends z.ZodMiniType> = z.ZodMiniType<z.output<Schema>>;

/** The word as the list spells it, if it is there in any letter case. */
export function spelling(word: string, known: readonly string[]): string {
  if (known.includes(word)) return word;
  const folded = word.trim().toLowerCase();
  return known.find((other) => other.toLowerCase() === folded) ?? word;
}

/** Of two keys that differ only in case, one stays as it is, and is then refused as unknown. */
function respell(value: unknown, keys: readonly string[]): unknown {
  if (!isObject(value) || Object.keys(value).every((key) => keys.includes(key))) return value;
  const entries = new Map<string, unknown>();
  for (const [key, member] of Object.entries(value)) {
    const known = spelling(key, keys);
    entries.set(Object.hasOwn(value, known) || entries.has(known) ? key : known, member);
  }
  return Object.fromEntries(entries);
}

const prepared = <Schema extends z.ZodMiniType>(
  prepare: (value: unknown) => unknown,
  schema: Schema,
): Lenient<Schema> => z.pipe(z.transform(prepare), schema as z.ZodMiniType) as unknown as Lenient<Schema>;

export function object<Members extends Shape>(members: Members): Lenient<z.ZodMiniObject<Members, z.core.$strict>> {
  const keys = Object.keys(members);
  return prepared((value) => respell(value, keys), z.strictObject(members));
}

export const keyword = <const Word extends string>(...words: Word[]): z.ZodMiniType<Word> =>
  prepared((value) => (typeof value === "string" ? spelling(value, words) : value), z.enum(words));

const SHORT_LIST = 1000;

/** zod collects every fault, which in a huge list would exhaust memory, so a long one is cut after its first. */
export function list<Item extends z.ZodMiniType>(item: Item, least = 0): z.ZodMiniType<z.output<Item>[]> {
  function cut(found: unknown): unknown {
    if (!Array.isArray(found) || found.length <= SHORT_LIST) return found;
    const fault = found.findIndex((each) => !item.safeParse(each).success);
    return fault < 0 ? found : found.slice(0, fault + 1);
  }
  return prepared(cut, least > 0 ? z.array(item).check(z.minLength(least)) : z.array(item));
}

/** zod drops the key `__proto__`, so the user's own keys carry this mark while it checks them. */
const MARK = "\0";
const unmarked = (key: string): string => (key.startsWith(MARK) ? key.slice(1) : key);

/** An object with the user's own keys. `entriesOf` opens it. */
export interface Named<Value> {
  readonly [key: `\0${string}`]: Value;
}

export function named<Value extends z.ZodMiniType>(value: Value): z.ZodMiniType<Named<z.output<Value>>> {
  const mark = (found: unknown): unknown =>
    isObject(found) ? Object.fromEntries(Object.entries(found).map(([key, member]) => [MARK + key, member])) : found;
  return prepared(mark, z.record(z.string(), value));
}

/** Sorted by key, since programs that write JSON keep no order of keys. */
export const entriesOf = <Value>(members: Named<Value>): [string, Value][] =>
  Object.entries<Value>({ ...members })
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, value]) => [unmarked(key), value]);

export const keysAsWritten = (members: Named<unknown>): string[] => Object.keys(members).map(unmarked);

export const recordOf = <Value>(members: Named<Value>): Record<string, Value> => Object.fromEntries(entriesOf(members));

type Tagged<Kinds extends Record<string, Shape>> = {
  [Kind in keyof Kinds]: { type: Kind } & z.output<z.ZodMiniObject<Kinds[Kind], z.core.$strict>>;
}[keyof Kinds];

/** Objects whose `type` says which other keys they have. */
export function tagged<Kinds extends Record<string, Shape>>(kinds: Kinds): z.ZodMiniType<Tagged<Kinds>> {
  const types = Object.keys(kinds);
  const [first, ...others] = types.map((type) => z.strictObject({ type: z.literal(type), ...kinds[type] }));
  function prepare(found: unknown): unknown {
    const value = respell(found, ["type"]);
    if (!isObject(value) || typeof value.type !== "string") return value;
    const type = spelling(value.type, types);
    return respell({ ...value, type }, types.includes(type) ? Object.keys(kinds[type]) : []);
  }
  return prepared(prepare, z.discriminatedUnion("type", [first, ...others])) as z.ZodMiniType<Tagged<Kinds>>;
}

/** What the published schema says beyond what is checked here. */
export const notes = z.registry<Record<string, unknown>>();

export function described<Schema extends z.ZodMiniType>(description: string, schema: Schema, id?: string): Schema {
  notes.add(schema, { ...notes.get(schema), description, ...(id && { id }) });
  return schema;
}

export const optional = <Schema extends z.ZodMiniType>(
  schema: Schema,
  description?: string,
): z.ZodMiniOptional<Schema> => (description ? described(description, z.optional(schema)) : z.optional(schema));

const pathText = (path: Path): string =>
  path.map((step, i) => (typeof step === "number" ? `[${step}]` : `${i > 0 ? "." : ""}${String(step)}`)).join("");

export const failAt = (document: JsonDocument, path: Path, cause: string): never =>
  fail(document.placeOf(path), `${pathText(path) || "the file"} ${cause}`);

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "an array",
  tuple: "an array",
  object: "an object",
  record: "an object",
};

const oneOf = (words: readonly unknown[]): string => (words.length > 1 ? "one of " : "") + words.map(show).join(", ");

/** What a value of another kind should have been. */
function expectation(issue: z.core.$ZodIssue): string | undefined {
  if (issue.code === "invalid_type") return KINDS[issue.expected] ?? issue.expected;
  return issue.code === "invalid_value" ? oneOf(issue.values) : undefined;
}

function report(document: JsonDocument, issues: readonly z.core.$ZodIssue[], base: Path): never {
  // A misspelt key also makes the right one missing, and is the better thing to name.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  const path = [...base, ...issue.path.map((step) => (typeof step === "string" ? unmarked(step) : step))];
  const mustBe = (what: string, value = issue.input): never =>
    failAt(
      document,
      path,
      value === undefined ? `is missing; it must be ${what}` : `must be ${what}, not ${show(value).slice(0, 60)}`,
    );
  switch (issue.code) {
    case "unrecognized_keys":
      return fail(
        document.placeOf([...path, issue.keys[0]]),
        `${pathText(path) || "the file"} has the unknown key "${issue.keys[0]}"`,
      );
    case "too_small":
    case "too_big": {
      const bound = issue.code === "too_small" ? `at least ${issue.minimum}` : `at most ${issue.maximum}`;
      return issue.origin === "array" ? failAt(document, path, `must have ${bound} items`) : mustBe(bound);
    }
    case "invalid_union": {
      if ("options" in issue && issue.options) {
        const { type } = issue.input as { type?: unknown };
        return failAt(
          document,
          path,
          `must be ${oneOf(issue.options)}${type === undefined ? "" : `, not ${show(type)}`}`,
        );
      }
      const nearest = issue.errors.find(([first]) => first.path.length > 0 || !expectation(first));
      if (nearest) return report(document, nearest, path);
      return mustBe([...new Set(issue.errors.map(([first]) => expectation(first)))].join(" or "));
    }
    default:
      return mustBe(expectation(issue) ?? issue.message);
  }
}

export function validate<Value>(schema: z.ZodMiniType<Value>, document: JsonDocument): Value {
  const result = schema.safeParse(document.value, { reportInput: true });
  return result.success ? result.data : report(document, result.error.issues, []);
}
