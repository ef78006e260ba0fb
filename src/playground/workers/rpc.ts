// Calls from the page to the functions of a worker.

type Functions = Record<string, (...args: never[]) => unknown>;

/** In a worker. The `bitmap` of a result is moved to the page, not copied. */
export function expose(functions: Functions): void {
  self.onmessage = async ({ data: { id, name, args } }) => {
    try {
      const value = (await functions[name](...(args as never[]))) as { bitmap?: ImageBitmap } | undefined;
      self.postMessage({ id, value }, { transfer: value?.bitmap ? [value.bitmap] : [] });
    } catch (error) {
      self.postMessage({ id, error: (error as Error).message });
    }
  };
}

/** In the page. The worker starts with the first call, and again with the first after `stop`. */
export class Remote<Api extends Functions> {
  private worker?: Worker;
  private readonly calls = new Map<number, { resolve(value: never): void; reject(error: Error): void }>();
  private nextId = 0;

  constructor(private readonly name: string) {}

  call<Name extends keyof Api>(name: Name, ...args: Parameters<Api[Name]>): Promise<Awaited<ReturnType<Api[Name]>>> {
    const id = this.nextId++;
    (this.worker ??= this.start()).postMessage({ id, name, args });
    return new Promise((resolve, reject) => this.calls.set(id, { resolve, reject }));
  }

  /** Calls that are under way never settle, so nothing that was waiting for them goes on. */
  stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.calls.clear();
  }

  private start(): Worker {
    const worker = new Worker(new URL(`${this.name}-worker.js`, document.baseURI), { type: "module" });
    worker.onmessage = ({ data: { id, value, error } }) => {
      if (error === undefined) this.calls.get(id)?.resolve(value as never);
      else this.calls.get(id)?.reject(new Error(error));
      this.calls.delete(id);
    };
    worker.onerror = ({ message = "it could not be loaded" }) => {
      for (const { reject } of this.calls.values())
        reject(new Error(`The solver stopped (${message}); reload the page.`));
      this.stop();
    };
    return worker;
  }
}
