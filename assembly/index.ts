export function ready(): bool {
  return true;
}
