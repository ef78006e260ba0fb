/** How often a character stands in a text, for checking a limit before the text is taken apart. */
export function countOf(text: string, character: string): number {
  const code = character.charCodeAt(0);
  let count = 0;
  for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) === code) count++;
  return count;
}
