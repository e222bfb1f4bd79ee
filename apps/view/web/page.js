// The viewer's page: takes a drop, copies it into the program's file system, and lets the user choose a map.

import { isMapOrWorld, listDroppedFiles, makeInputFile, readInputFile, selectInputFiles } from "./input_files.js";
import createProgram from "./program.js";

/** @import { InputFile } from "./input_files.js" */
/** @typedef {{ directory: string, paths: string[], mapPaths: string[] }} Drop Paths are relative to `directory`. */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function getElement(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new TypeError(`#${id} is not an ${type.name}`);
  return element;
}

const canvas = getElement("canvas", HTMLCanvasElement);
const dialog = getElement("dialog", HTMLElement);
const mapList = getElement("map-list", HTMLSelectElement);
const closeButton = getElement("close-button", HTMLButtonElement);

/** @type {string[]} What the program has printed since the last attempt to open a file. */
let diagnostics = [];
/** @type {Drop | undefined} The drop that has the displayed map. */
let displayedDrop;
/** @type {Set<Drop>} The drops in the program's file system. */
const storedDrops = new Set();
let displayedPath = "";
let dropCount = 0;
let hasAborted = false;

/**
 * @param {string} title
 * @param {string} text
 * @param {{ isError?: boolean, drop?: Drop }} options With `drop`, its maps are offered if there are several.
 */
function showDialog(title, text, { isError = false, drop } = {}) {
  if (hasAborted) return;
  getElement("dialog-title", HTMLElement).textContent = title;
  getElement("dialog-text", HTMLElement).textContent = text;
  const choices = drop && drop.mapPaths.length > 1 ? drop.mapPaths.map((path) => makeChoice(drop, path)) : [];
  getElement("choices", HTMLElement).replaceChildren(...choices);
  closeButton.hidden = !displayedDrop;
  dialog.classList.toggle("error", isError);
  dialog.hidden = false;
}

function hideDialog() {
  dialog.hidden = true;
  canvas.focus();
}

/**
 * @param {Drop} drop
 * @param {string} path
 */
function makeChoice(drop, path) {
  const item = document.createElement("li");
  const button = item.appendChild(document.createElement("button"));
  button.textContent = path;
  button.addEventListener("click", () => openMap(drop, path));
  return item;
}

/** @param {string[]} lines */
function setDiagnostics(lines) {
  diagnostics = lines;
  getElement("diagnostics", HTMLElement).hidden = lines.length === 0;
  getElement("diagnostic-count", HTMLElement).textContent =
    lines.length === 1 ? "1 message" : `${lines.length} messages`;
  getElement("diagnostic-text", HTMLElement).textContent = lines.join("\n");
}

/** @param {string} line */
function addDiagnostic(line) {
  const maxDiagnosticCount = 500;
  if (diagnostics.length < maxDiagnosticCount) setDiagnostics([...diagnostics, line.replaceAll(/\/drop-\d+\//g, "")]);
}

/** @param {unknown} reason */
function reportAbort(reason) {
  displayedDrop = undefined;
  showDialog(
    "The viewer has stopped",
    `${reason}\nIt needs WebGL 2 and WebAssembly SIMD. Reload the page to restart it.`,
    { isError: true },
  );
  hasAborted = true;
}

/** @param {string} path */
function downloadFile(path) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([program.FS.readFile(path)], { type: "image/png" }));
  link.download = path;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** Frees the files of every drop but the displayed one. */
function removeUnusedDrops() {
  for (const drop of storedDrops) {
    if (drop === displayedDrop) continue;
    for (const path of drop.paths) program.FS.unlink(`${drop.directory}/${path}`);
    storedDrops.delete(drop);
  }
}

/**
 * @param {Drop} drop
 * @param {string} path
 */
function openMap(drop, path) {
  setDiagnostics([]);
  if (program.ccall("open_file", "boolean", ["string"], [`${drop.directory}/${path}`])) {
    displayedDrop = drop;
    displayedPath = path;
    removeUnusedDrops();
    mapList.replaceChildren(...drop.mapPaths.map((mapPath) => new Option(mapPath, mapPath)));
    mapList.hidden = drop.mapPaths.length < 2;
    hideDialog();
  } else {
    const error = diagnostics.at(-1) ?? "";
    const hint = /cannot (find|load|read|open)/.test(error)
      ? "\nA map needs its tilesets and images: drop the directory that has them all."
      : "";
    showDialog(`${path} cannot be opened`, error + hint, { isError: true, drop });
  }
  mapList.value = displayedPath;
}

/** @param {InputFile[]} files */
async function storeDrop(files) {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const contents = await Promise.all(
    [...byPath.values()].map(async (file) => ({ path: file.path, bytes: await readInputFile(file) })),
  );
  removeUnusedDrops();
  /** @type {Drop} */
  const drop = { directory: `/drop-${++dropCount}`, paths: [], mapPaths: [] };
  storedDrops.add(drop);
  for (const { path, bytes } of contents) {
    const fullPath = `${drop.directory}/${path}`;
    program.FS.mkdirTree(fullPath.slice(0, fullPath.lastIndexOf("/")));
    program.FS.writeFile(fullPath, bytes, { canOwn: true });
    drop.paths.push(path);
    if (isMapOrWorld(path, bytes)) drop.mapPaths.push(path);
  }
  const compareNames = new Intl.Collator(undefined, { numeric: true }).compare;
  drop.mapPaths.sort((a, b) => Number(b.endsWith(".world")) - Number(a.endsWith(".world")) || compareNames(a, b));
  return drop;
}

/** @param {InputFile[] | Promise<InputFile[]>} input */
async function openInput(input) {
  showDialog("Reading the files…", "");
  try {
    const drop = await storeDrop(await selectInputFiles(await input));
    const [firstPath, secondPath] = drop.mapPaths;
    if (firstPath === undefined) {
      const found = drop.paths.length === 1 ? "1 file" : `${drop.paths.length} files`;
      showDialog(
        "No map was found",
        `Found ${found}, but no .tmx, .tmj or .world file, nor a map in a .json or .xml file.`,
        { isError: true },
      );
    } else if (secondPath === undefined) {
      openMap(drop, firstPath);
    } else {
      showDialog("Choose a map", `Found ${drop.mapPaths.length} maps and worlds.`, { drop });
    }
  } catch (error) {
    showDialog("The files cannot be read", error instanceof Error ? error.message : "Their paths conflict.", {
      isError: true,
    });
  }
}

const program = await createProgram({ canvas, printErr: addDiagnostic, onAbort: reportAbort, downloadFile }).catch(
  (error) => {
    reportAbort(error);
    throw error;
  },
);
// The program prints nothing at start-up unless it fails to create its window.
if (diagnostics.length > 0) reportAbort(diagnostics.join("\n"));
showDialog(
  "Drop a map's directory or zip here",
  "Tiled maps and worlds open in this page. No file leaves your computer.",
);

for (const type of ["dragenter", "dragover"]) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.add("dragging");
  });
}
document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  if (event.dataTransfer) void openInput(listDroppedFiles(event.dataTransfer));
});
for (const input of document.querySelectorAll("input")) {
  input.addEventListener("change", () => {
    void openInput([...(input.files ?? [])].map((file) => makeInputFile(file)));
    input.value = "";
  });
}
mapList.addEventListener("change", () => displayedDrop && openMap(displayedDrop, mapList.value));
closeButton.addEventListener("click", hideDialog);
canvas.addEventListener("pointerdown", () => canvas.focus());
canvas.addEventListener("contextmenu", (event) => event.preventDefault());
// The viewer takes Tab, so Escape is the keyboard's way out of the canvas.
canvas.addEventListener("keydown", (event) => event.key === "Escape" && canvas.blur());
