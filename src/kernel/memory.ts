import type { Exports } from "./exports.js";

/** The memory of one instance. */
export class Memory {
  private view = new Uint32Array(0);

  constructor(private readonly wasm: Exports) {}

  /** Growing the memory detaches every view of it. */
  get words(): Uint32Array {
    return this.view.length ? this.view : (this.view = new Uint32Array(this.wasm.memory.buffer));
  }

  /** Returns the address of a copy. */
  upload({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const address = this.wasm.allocate(byteLength);
    new Uint8Array(this.words.buffer, address).set(new Uint8Array(buffer, byteOffset, byteLength));
    return address;
  }
}
