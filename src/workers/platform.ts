import type { Message } from "./worker.js";

export interface Thread {
  post(message: Message): void;
  /** Whether it keeps the process from ending. */
  keepAlive(on: boolean): void;
  stop(): void;
}

export interface ThreadEvents {
  onReply(reply: unknown): void;
  /** May be called more than once, and after `stop`. */
  onDeath(cause: Error): void;
}

/** All that differs between Node and browsers. */
export interface Platform {
  readonly cores: number;
  /** Runs a script, and then calls `tilewave.serve` with a port. */
  start(script: string, events: ThreadEvents): Thread;
  /** Calls back later without keeping the process alive. Returns a way to cancel. */
  later(callback: () => void, ms: number): () => void;
}
