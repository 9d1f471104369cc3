// BLS signatures. Public keys and signatures are compressed points, and a secret key is 32 big-endian bytes.

import { BadInput, type Bytes, check, numbered, type Runtime, run, runForBytes } from "./runtime.js";

const SUITES = {
  ethereum: 0,
  "min-pk-pop": 0,
  "min-pk-basic": 1,
  "min-pk-aug": 2,
  "min-sig-pop": 3,
  "min-sig-basic": 4,
  "min-sig-aug": 5,
};

export type Suite = keyof typeof SUITES;

export interface Signed {
  publicKey: Bytes;
  message: Bytes;
}

export interface Entry extends Signed {
  signature: Bytes;
}

export interface Failure {
  index: number;
  reason: "false" | "malformed";
}

/** A secret key from 32 or more secret random bytes, by default new ones. */
export function keygen(
  material: Bytes = crypto.getRandomValues(new Uint8Array(32)),
  info: Bytes = "",
): Uint8Array {
  return runForBytes("bls_keygen", (runtime) => [runtime.bytes(material), runtime.bytes(info)]);
}

/** An array of `pairlane_bytes` for each key, and then their length. */
function columns<K extends string>(
  runtime: Runtime,
  entries: readonly Record<K, Bytes>[],
  keys: K[],
): number[] {
  const all = [...entries];
  return [...keys.map((key) => runtime.list(all.map((entry) => entry[key]))), all.length];
}

export class Scheme {
  readonly #suite: number;

  constructor(suite: Suite) {
    this.#suite = numbered("suite", SUITES, suite);
  }

  #make(name: string, ...items: Bytes[]): Uint8Array {
    return runForBytes(name, (runtime) => [this.#suite, ...items.map((item) => runtime.bytes(item))]);
  }

  #combine(name: string, items: readonly Bytes[]): Uint8Array {
    const all = [...items];
    return runForBytes(name, (runtime) => [this.#suite, runtime.list(all), all.length]);
  }

  #batch(runtime: Runtime, entries: readonly Entry[], statuses: number): boolean {
    return runtime.call(
      "bls_verify_batch",
      this.#suite,
      ...columns(runtime, entries, ["publicKey", "message", "signature"]),
      statuses,
    );
  }

  publicKey(secretKey: Bytes): Uint8Array {
    return this.#make("bls_public_key", secretKey);
  }

  sign(secretKey: Bytes, message: Bytes): Uint8Array {
    return this.#make("bls_sign", secretKey, message);
  }

  verify(publicKey: Bytes, message: Bytes, signature: Bytes): boolean {
    return check("bls_verify", [this.#suite], [publicKey, message, signature]);
  }

  /** Whether every entry is good, at a fraction of the cost. */
  verifyBatch(entries: readonly Entry[]): boolean {
    return run((runtime) => this.#batch(runtime, entries, 0));
  }

  /** Each entry that is false, or whose key or signature does not decode. */
  batchFailures(entries: readonly Entry[]): Failure[] {
    const all = [...entries];
    return run((runtime) => {
      const statuses = runtime.room(4 * all.length);
      const failures = (): Failure[] =>
        all.flatMap((_, index): Failure[] => {
          const status = runtime.word(statuses + 4 * index);
          return status === 0 ? [] : [{ index, reason: status === 1 ? "false" : "malformed" }];
        });
      try {
        this.#batch(runtime, all, statuses);
      } catch (error) {
        if (!(error instanceof BadInput) || failures().length === 0) throw error;
      }
      return failures();
    });
  }

  /** One signature that stands for all of these. */
  aggregate(signatures: readonly Bytes[]): Uint8Array {
    return this.#combine("bls_aggregate", signatures);
  }

  /**
   * The key under which an aggregate of signatures of one message is a plain signature. Each key must have passed
   * `verifyPossession`, or one party can forge the whole aggregate.
   */
  aggregateKeys(publicKeys: readonly Bytes[]): Uint8Array {
    return this.#combine("bls_aggregate_keys", publicKeys);
  }

  /** Whether an aggregate is good for each key and its message. */
  verifyAggregate(signed: readonly Signed[], signature: Bytes): boolean {
    return run((runtime) =>
      runtime.call(
        "bls_verify_aggregate",
        this.#suite,
        ...columns(runtime, signed, ["publicKey", "message"]),
        runtime.bytes(signature),
      ),
    );
  }

  provePossession(secretKey: Bytes): Uint8Array {
    return this.#make("bls_prove_possession", secretKey);
  }

  verifyPossession(publicKey: Bytes, proof: Bytes): boolean {
    return check("bls_verify_possession", [this.#suite], [publicKey, proof]);
  }
}

export const ETHEREUM: Scheme = new Scheme("ethereum");
