let graphemes: Intl.Segmenter | undefined;

/** Characters as a reader counts them. The segmenter is slow, and nothing below U+0300 combines. */
export function characters(text: string): ArrayLike<string> {
  if (!/[\u0300-\uffff]/.test(text)) return text;
  return Array.from((graphemes ??= new Intl.Segmenter()).segment(text), ({ segment }) => segment);
}
