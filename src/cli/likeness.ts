/** What `generate` and `check` say of how maps compare with their example. */
import type { Likeness } from "../index.js";

/** A warning of the library's, with flags in place of options. */
export const inFlags = (warning: string): string =>
  warning
    .replace("try the learned model", "try --model learned")
    .replace(/wrap only x( and y)?$/, (_, y?: string) => `use --periodic-axes ${y ? "xy" : "x"}`);

export function describeLikeness({ tiles, windows, broken, shifted, copied }: Likeness): string {
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  return (
    `maps are ${percent(tiles)} like the example in tiles and ${percent(windows)} in small windows; ` +
    `they are ${percent(broken)} broken, ${percent(shifted)} shifted and ${percent(copied)} copied`
  );
}
