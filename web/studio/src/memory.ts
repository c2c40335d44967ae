// Small things that the browser remembers. Where it refuses to, the studio works without them.

type Store = "localStorage" | "sessionStorage";

export function recall<T>(store: Store, name: string, otherwise: T): T {
  try {
    return JSON.parse(window[store].getItem(`tafoni-${name}`) ?? "") as T;
  } catch {
    return otherwise;
  }
}

export function remember(store: Store, name: string, value: unknown): void {
  try {
    window[store].setItem(`tafoni-${name}`, JSON.stringify(value));
  } catch {
    // Storage is full, or forbidden.
  }
}
