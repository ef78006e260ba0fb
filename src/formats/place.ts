import { TilewaveError } from "../errors.js";

/** Throws a refusal again with another message. Any other error is passed on. */
export function reword(error: unknown, change: (message: string) => string): never {
  if (!(error instanceof TilewaveError)) throw error;
  throw new TilewaveError(error.code, change(error.message), { cause: error });
}

const addPlace = (place: string, error: unknown): never => reword(error, (message) => `${place}: ${message}`);

/** Runs something that knows nothing of files, and puts the place in front of what it refuses. */
export function within<Value>(place: string, action: () => Value): Value {
  try {
    return action();
  } catch (error) {
    return addPlace(place, error);
  }
}

/** Says which place refers to a file that cannot be had. Finding a line takes time, so that waits for a failure. */
export const referredFrom = <Value>(placeOf: () => string, fetching: Promise<Value>): Promise<Value> =>
  fetching.catch((error: unknown) => addPlace(placeOf(), error));
