const LINE_END = 0x0a;

/** The lines of a stream. One of more than `mostBytes` is given as undefined, and is never held in memory. */
export async function* linesOf(stream: AsyncIterable<Buffer>, mostBytes: number): AsyncGenerator<Buffer | undefined> {
  let [pieces, length] = [[] as Buffer[], 0];
  function add(piece: Buffer): void {
    if ((length += piece.length) <= mostBytes) pieces.push(piece);
  }
  function finish(): Buffer | undefined {
    const line = length <= mostBytes ? Buffer.concat(pieces) : undefined;
    [pieces, length] = [[], 0];
    return line;
  }
  for await (const chunk of stream) {
    let start = 0;
    for (let end; (end = chunk.indexOf(LINE_END, start)) >= 0; start = end + 1) {
      add(chunk.subarray(start, end));
      yield finish();
    }
    add(chunk.subarray(start));
  }
  if (length > 0) yield finish();
}
