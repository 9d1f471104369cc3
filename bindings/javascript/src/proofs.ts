// Groth16, KZG, drand and Ethereum's precompiles.

import { BadInput, type Bytes, check, type Runtime, run } from "./runtime.js";

/** The contents of a file: its bytes, its text, or what `JSON.parse` makes of it. Numbers may be bigints. */
export type Document = Uint8Array | string | object;

function contents(document: Document): Uint8Array {
  if (ArrayBuffer.isView(document))
    return new Uint8Array(document.buffer, document.byteOffset, document.byteLength);
  if (document instanceof ArrayBuffer) return new Uint8Array(document);
  const exact = (_: string, value: unknown): unknown => {
    if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
      throw new BadInput(`${value} may have lost digits as a float; give it as a string or a bigint`);
    }
    return typeof value === "bigint" ? value.toString() : value;
  };
  return new TextEncoder().encode(typeof document === "string" ? document : JSON.stringify(document, exact));
}

/** The last key, since preparing one costs more than a proof does. */
let last: { runtime: Runtime; file: Uint8Array; verifier: number } | undefined;

function verifierOf(runtime: Runtime, key: Document): number {
  const file = contents(key);
  const own = last?.runtime === runtime ? last : undefined;
  if (own?.file.length === file.length && own.file.every((byte, i) => byte === file[i])) return own.verifier;
  const slot = runtime.room(4);
  runtime.call("groth16_read", runtime.bytes(file), slot);
  runtime.raw("groth16_free", own?.verifier ?? 0);
  last = { runtime, file: file.slice(), verifier: runtime.word(slot) };
  if (runtime.raw("groth16_is_forgeable", last.verifier)) {
    console.warn("pairlane: gamma equals delta in this key, up to sign, so anyone can forge proofs for it");
  }
  return last.verifier;
}

export const groth16 = {
  /** Whether the proof is good. The arguments are those of snarkjs, or the files of gnark, arkworks or Garaga. */
  verify: (key: Document, publicSignals: Document | undefined, proof: Document): boolean =>
    run((runtime) => {
      const inputs = publicSignals === undefined ? "" : contents(publicSignals);
      return runtime.call(
        "groth16_verify",
        verifierOf(runtime, key),
        runtime.bytes(contents(proof)),
        runtime.bytes(inputs),
      );
    }),

  /** Whether anyone can forge proofs for the key. */
  isForgeable: (key: Document): boolean =>
    run((runtime) => runtime.raw("groth16_is_forgeable", verifierOf(runtime, key)) !== 0),
};

/** The proofs of EIP-4844, under Ethereum's setup. */
export const kzg = {
  /** Whether the committed polynomial has the value `y` at `z`. */
  verify: (commitment: Bytes, z: Bytes, y: Bytes, proof: Bytes): boolean =>
    check("kzg_verify", [], [commitment, z, y, proof]),

  /** Whether `commitment` is that of `blob`. */
  verifyBlob: (blob: Bytes, commitment: Bytes, proof: Bytes): boolean =>
    check("kzg_verify_blob", [], [blob, commitment, proof]),
};

export const drand = {
  /** The randomness of a beacon, or undefined if it is false. */
  verify: (info: Document, beacon: Document): Uint8Array | undefined =>
    run((runtime) =>
      runtime.callForBytes("drand_verify", runtime.bytes(contents(info)), runtime.bytes(contents(beacon))),
    ),
};

export const evm = {
  /** The output of the precompile at 0x06, 0x07, 0x08 or 0x0a to 0x11. Wherever it fails, this throws BadInput. */
  call(address: number, input: Bytes): Uint8Array {
    if (address !== address >>> 0) throw new TypeError("expected the address as a small number");
    const output = run((runtime) => runtime.callForBytes("evm_call", address, runtime.bytes(input)));
    if (output === undefined) throw new BadInput("the proof is false, so the call fails");
    return output;
  },
};
