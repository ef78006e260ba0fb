let graphemes: Intl.Segmenter | undefined;

/** Characters as a reader counts them. The segmenter is slow, and nothing below U+0300 combines. */
export function characters(text: string): ArrayLike<string> {
  if (!/[\u0300-\uffff]/.test(text)) return text;
  return Array.from((graphemes ??= new Intl.Segmenter()).segment(text), ({ segment }) => segment);
}

/** The rows of a text, without the empty lines that a template literal has at its ends. */
export const rowsOfText = (text: string): string[] => text.replace(/^[\r\n]+|[\r\n]+$/g, "").split(/\r\n?|\n/);
