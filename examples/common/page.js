// Starts an example's program on the page's canvas, and shows what it prints.

import createProgram from "./program.js";

const maxLineCount = 20;
const status = /** @type {HTMLElement} */ (document.getElementById("status"));
/** @type {string[]} */
const lines = [];

function showLines() {
  status.textContent = lines.slice(-maxLineCount).join("\n");
}

/** @param {string} line */
function printLine(line) {
  lines.push(line);
  showLines();
}

try {
  await createProgram({ canvas: document.querySelector("canvas"), print: printLine, printErr: printLine });
  showLines();
} catch (error) {
  printLine(`The program cannot start: ${error}\nIt needs WebGL and WebAssembly SIMD.`);
}
