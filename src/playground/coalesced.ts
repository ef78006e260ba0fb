/** Gives a function that runs a task. Calls that come while it runs share one more run, and resolve after that. */
export function coalesced(task: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let isWanted = false;
  async function run(): Promise<void> {
    try {
      // The task starts outside any effect that asks for it, and once for all the signals of one change.
      await undefined;
      while (isWanted) {
        isWanted = false;
        await task();
      }
    } finally {
      running = undefined;
    }
  }
  return () => {
    isWanted = true;
    return (running ??= run());
  };
}
