// JavaScript Promise Integration, which some browsers lack.

declare namespace WebAssembly {
  const Suspending: (new (wait: () => Promise<unknown>) => object) | undefined;
  const promising: ((exported: () => void) => () => Promise<void>) | undefined;
}
