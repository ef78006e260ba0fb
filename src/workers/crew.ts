// The one set of workers that all pools and parallel solves of a program share. They start when there is work, and stop
// when there has long been none.

import { TilewaveError } from "../errors.js";
import type { Platform, Thread } from "./platform.js";
import type { Setup } from "./worker.js";
import script from "./worker.ts?worker-source";

const MOST_DEATHS = 4;
const IDLE_MS = 30_000;

/** Some work for one worker. None of its methods may throw. */
export interface Errand {
  readonly job: object;
  /** For messages. */
  readonly name: string;
  /** Nothing more is done about it once this is false. */
  isWanted(): boolean;
  done(reply: never): void;
  fail(error: TilewaveError): void;
}

export interface Client {
  readonly setup: Setup;
  /** The most that work for it at once. */
  readonly workers: number;
  /** Whether `take` has something to give. */
  hasErrand(): boolean;
  take(): Errand;
  /** An errand is started again, because its worker has died. */
  onRetry?(): void;
}

interface Duty {
  readonly client: Client;
  readonly errand: Errand;
  /** Workers that have died on it. */
  readonly deaths: number;
}

interface Hand {
  readonly thread: Thread;
  /** Those whose setup it has, with the number by which it knows each. */
  readonly clients: Map<Client, number>;
  duty?: Duty;
}

export class Crew {
  private readonly hands = new Set<Hand>();
  /** Those that may have errands, in the order of their turns. */
  private readonly clients = new Set<Client>();
  private orphans: Duty[] = [];
  private setups = 0;
  private cancelRetirement?: () => void;

  constructor(readonly platform: Platform) {}

  /** Call whenever a client has new errands, or no longer wants some. */
  serve(client: Client): void {
    this.clients.add(client);
    this.dispatch();
  }

  /** Stops what is under way for a client. The workers that had no other stop too, unless they are to `linger`. */
  release(client: Client, linger = false): void {
    this.clients.delete(client);
    this.orphans = this.orphans.filter((duty) => duty.client !== client);
    for (const hand of this.hands) {
      const number = hand.clients.get(client);
      if (!hand.clients.delete(client)) continue;
      if (hand.duty?.client === client || (hand.clients.size === 0 && !linger)) this.dismiss(hand);
      else hand.thread.post({ client: number! });
    }
    this.dispatch();
  }

  private dispatch(): void {
    this.orphans = this.orphans.filter(({ errand }) => errand.isWanted());
    // A client goes to the back when it has had its turn, and so is met again in this loop.
    for (const client of this.clients) {
      const orphan = this.orphans.findIndex((duty) => duty.client === client);
      const busy = [...this.hands].filter(({ duty }) => duty?.client === client).length;
      if (orphan < 0 && !client.hasErrand()) {
        if (busy === 0) this.clients.delete(client);
        continue;
      }
      const idle = [...this.hands].filter(({ duty }) => !duty);
      const hand = idle.find(({ clients }) => clients.has(client)) ?? idle[0];
      if (busy >= client.workers || (!hand && this.hands.size >= Math.max(this.platform.cores, client.workers)))
        continue;
      this.clients.delete(client);
      this.clients.add(client);
      this.assign(orphan < 0 ? { client, errand: client.take(), deaths: 0 } : this.orphans.splice(orphan, 1)[0], hand);
    }
    const duties = [...this.hands].flatMap(({ duty }) => duty ?? []);
    const isAwaited =
      [...duties, ...this.orphans].some(({ errand }) => errand.isWanted()) ||
      [...this.clients].some((client) => client.hasErrand());
    for (const { thread } of this.hands) thread.keepAlive(isAwaited);
    this.cancelRetirement?.();
    if (duties.length > 0 || this.hands.size === 0) return;
    this.cancelRetirement = this.platform.later(() => this.hands.forEach((hand) => this.dismiss(hand)), IDLE_MS);
  }

  private assign(duty: Duty, idle: Hand | undefined): void {
    const { client, errand } = duty;
    try {
      const hand = idle ?? this.hire();
      if (!hand.clients.has(client)) {
        hand.thread.post({ ...client.setup, client: ++this.setups });
        hand.clients.set(client, this.setups);
      }
      hand.thread.post({ client: hand.clients.get(client)!, job: errand.job });
      hand.duty = duty;
    } catch (cause) {
      errand.fail(new TilewaveError("no-map", `a worker could not be started: ${cause}`, { cause }));
    }
  }

  private hire(): Hand {
    const hand: Hand = {
      clients: new Map(),
      thread: this.platform.start(script, {
        onReply: (reply) => this.hands.has(hand) && this.accept(hand, reply),
        onDeath: (cause) => this.hands.has(hand) && this.replace(hand, cause),
      }),
    };
    this.hands.add(hand);
    return hand;
  }

  private accept(hand: Hand, reply: unknown): void {
    const { errand } = hand.duty!;
    hand.duty = undefined;
    errand.done(reply as never);
    this.dispatch();
  }

  private replace(hand: Hand, cause: Error): void {
    this.dismiss(hand);
    const { duty } = hand;
    if (duty && duty.deaths + 1 === MOST_DEATHS) {
      const message = `${MOST_DEATHS} workers in turn died on ${duty.errand.name}; the last with: ${cause.message}`;
      duty.errand.fail(new TilewaveError("no-map", message, { cause }));
    } else if (duty?.errand.isWanted()) {
      this.orphans.push({ ...duty, deaths: duty.deaths + 1 });
      duty.client.onRetry?.();
    }
    this.dispatch();
  }

  private dismiss(hand: Hand): void {
    this.hands.delete(hand);
    hand.thread.stop();
  }
}
