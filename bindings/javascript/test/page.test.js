import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import test from "node:test";
import { chromium } from "playwright-core";
import { text } from "./support.js";

function serve(request, response) {
  const headers = { "content-type": request.url.endsWith(".js") ? "text/javascript" : "text/html" };
  readFile(new URL(`..${request.url}`, import.meta.url)).then(
    (body) => response.writeHead(200, headers).end(body),
    () => response.writeHead(404).end(),
  );
}

test("the example page checks dropped files and times pairings", async (context) => {
  const server = createServer(serve).listen(0, "127.0.0.1");
  context.after(() => server.close());
  await once(server, "listening");
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/example/index.html`);
  await page.waitForSelector("button:enabled");

  const drop = async (files) => {
    const dataTransfer = await page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const name in files) transfer.items.add(new File([files[name]], name));
      return transfer;
    }, files);
    await page.dispatchEvent("#drop", "drop", { dataTransfer });
    return page.textContent("#verdict:not(:empty)");
  };
  const names = ["proof.json", "verification_key.json", "public.json"];
  const files = Object.fromEntries(names.map((name) => [name, text(`examples/groth16/${name}`)]));
  assert.equal(await drop({ ...files, "public.json": '["15"]' }), "The proof is false.");
  assert.match(await drop({ ...files, "public.json": "[]" }), /^Bad input: .* the key takes 1/);
  assert.equal(await drop(files), "The proof is valid.");
  await page.click("button");
  assert.match(await page.textContent("#times"), /^BLS12-381: [\d.]+ ms\nBN254: [\d.]+ ms$/);
});
