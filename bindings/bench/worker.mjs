// The worker for compare.py in JavaScript. Its arguments are a curve, an operation, a library and the checkout.

import assert from "node:assert";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [curve, operation, library, root] = process.argv.slice(2);
const exported = curve.replace("-", "_");

const pairings = {
  async pairlane() {
    const { G1, G2, pairing } = (await import("pairlane"))[exported];
    const [p, q] = [G1.generator(), G2.generator()];
    return () => pairing(p, q);
  },
  async "mcl-wasm"() {
    const mcl = (await import("mcl-wasm")).default;
    await mcl.init(curve === "bn254" ? mcl.BN_SNARK1 : mcl.BLS12_381);
    const [p, q] = [mcl.hashAndMapToG1("p"), mcl.hashAndMapToG2("q")];
    for (const point of [p, q]) point.normalize();
    return () => mcl.pairing(p, q);
  },
  // It validates both points in every call.
  async "@noble/curves"() {
    const { G1, G2, pairing } = (await import(`@noble/curves/${curve}.js`))[exported];
    return () => pairing(G1.Point.BASE, G2.Point.BASE);
  },
  async snarkjs() {
    const engine = await (await import("snarkjs")).curves.getCurveFromName(curve, { singleThread: true });
    return () => engine.pairing(engine.G1.g, engine.G2.g);
  },
};

async function proof() {
  const { groth16 } = await import(library);
  const read = (name) => JSON.parse(readFileSync(`${root}/examples/groth16/${name}.json`));
  const objects = ["verification_key", "public", "proof"].map(read);
  return async () => assert(await groth16.verify(...objects));
}

const call = await (operation === "pairing" ? pairings[library] : proof)();
for await (const line of createInterface({ input: process.stdin })) {
  const start = performance.now();
  for (let i = 0; i < Number(line); i++) await call();
  console.log((performance.now() - start) / 1000);
}
// The threads of snarkjs never end.
process.exit();
