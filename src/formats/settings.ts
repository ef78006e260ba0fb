/** A longer text is prose, such as what a sign says. */
const LONGEST_WORD = 32;

/** The value of a field or a property as it stands in a tag such as `Item.type=KeyA`, if it can. */
export function wordFor(value: unknown): string | [] {
  const word = typeof value === "object" && value !== null ? "" : String(value);
  return word.length > 0 && word.length <= LONGEST_WORD && !word.includes("\n") ? word : [];
}
