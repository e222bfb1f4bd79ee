import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { pagesDirectory } from "./browser.js";

for (const [name, maxSize] of Object.entries({ minimal: 1_000_000, platformer: 1_250_000, viewer: 1_250_000 })) {
  test(`the page ${name} downloads in under ${maxSize} bytes with gzip`, (context) => {
    const directory = path.join(pagesDirectory, name);
    const fileNames = readdirSync(directory);
    assert(fileNames.includes("program.wasm"));
    const size = fileNames.reduce(
      (sum, fileName) => sum + gzipSync(readFileSync(path.join(directory, fileName))).length,
      0,
    );
    context.diagnostic(`${size} bytes`);
    assert(size < maxSize, `${size} bytes`);
  });
}
