/** See scripts/worker-source.js. */
declare module "*?worker-source" {
  const source: string;
  export default source;
}
