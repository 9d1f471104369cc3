import { readFileSync } from "node:fs";

export const text = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
export const json = (path) => JSON.parse(text(path));
export const hex = (bytes) => Buffer.from(bytes).toString("hex");
