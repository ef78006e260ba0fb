/** Guards an `assert` that reads memory. A load can trap, so the release build would keep it without the assertion. */
export const CHECKED = !ASC_NO_ASSERT;
