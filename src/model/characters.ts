let graphemes: Intl.Segmenter | undefined;

/** The segmenter copies its whole text for each character, so it is given this much at a time. */
const PIECE = 128;

/** Characters as a reader counts them. The segmenter is slow, and cased letters, ideographs and symbols never combine. */
export function characters(text: string): ArrayLike<string> {
  if (!/[\u0300-\uffff]/.test(text)) return text;
  if (!/[^ -~\p{LC}\p{Ideo}\p{So}]|\p{RI}/u.test(text)) return [...text];
  const found: string[] = [];
  for (let at = 0, size = PIECE; at < text.length;) {
    const start = at;
    for (const { segment, index } of (graphemes ??= new Intl.Segmenter()).segment(text.slice(at, at + size))) {
      // A character near the end of the piece may go on beyond it.
      if (index > PIECE || index + segment.length > size - 2) break;
      found.push(segment);
      at += segment.length;
    }
    size = at > start ? PIECE : 2 * size;
  }
  return found;
}

/** The rows of a text, without the empty lines that a template literal has at its ends. */
export const rowsOfText = (text: string): string[] => text.replace(/^[\r\n]+|[\r\n]+$/g, "").split(/\r\n?|\n/);
