/** Defines exports that load their files on first use. */
export function lazyExports(target: object, loaders: Readonly<Record<string, () => unknown>>): void {
  for (const [name, get] of Object.entries(loaders)) {
    Object.defineProperty(target, name, { enumerable: true, configurable: true, get });
  }
}
