import { TilewaveError } from "../errors.js";

function addPlace(place: string, error: unknown): never {
  if (!(error instanceof TilewaveError)) throw error;
  throw new TilewaveError(error.code, `${place}: ${error.message}`, { cause: error });
}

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
