// Turns what the user dropped or selected into a list of files, and finds the maps among them.

import { listZipEntries } from "./zip.js";

/** @typedef {{ path: string, size: number, read(): Promise<Blob> }} InputFile A file with a relative path. */

const maxTotalSize = 2 ** 30;
/** Files of other types are copied only up to this size, so a project's sound and video are skipped. */
const maxUnknownFileSize = 2 ** 20;
const knownExtension =
  /\.(t[ms][xj]|t[xj]|json|xml|world|tiled-project|png|jpe?g|webp|svg|avif|gif|bmp|tga|p[bgp]m|ase|aseprite)$/i;

/**
 * @param {File} file
 * @param {string} path
 * @returns {InputFile}
 */
export function makeInputFile(file, path = file.webkitRelativePath || file.name) {
  return { path, size: file.size, read: () => Promise.resolve(file) };
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<InputFile[]>}
 */
async function listEntryFiles(entry) {
  if (isIgnoredName(entry.name)) return [];
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [makeInputFile(file, entry.fullPath.slice(1))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const lists = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return lists.flat();
    lists.push(...(await Promise.all(batch.map(listEntryFiles))));
  }
}

/**
 * Must be called during the drop event.
 * @param {DataTransfer} transfer
 */
export async function listDroppedFiles(transfer) {
  const lists = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) return listEntryFiles(entry);
    return Promise.resolve(file ? [makeInputFile(file)] : []);
  });
  return (await Promise.all(lists)).flat();
}

/**
 * Hidden files, `..` and the metadata that macOS adds to archives.
 * @param {string} name
 */
function isIgnoredName(name) {
  return name.startsWith(".") || name === "__MACOSX";
}

/**
 * Replaces each zip archive at the top level by its entries, and keeps the files that a map may need.
 * @param {InputFile[]} files
 */
export async function selectInputFiles(files) {
  const lists = files.map(async (file) =>
    /^[^/]*\.zip$/i.test(file.path) ? listZipEntries(new File([await file.read()], file.path)) : [file],
  );
  const selected = (await Promise.all(lists))
    .flat()
    .map((file) => ({
      ...file,
      path: file.path
        .split("/")
        .filter((name) => name !== "" && name !== ".")
        .join("/"),
    }))
    .filter(
      ({ path, size }) =>
        path && !path.split("/").some(isIgnoredName) && (size <= maxUnknownFileSize || knownExtension.test(path)),
    );
  const totalSize = selected.reduce((sum, file) => sum + file.size, 0);
  if (totalSize > maxTotalSize)
    throw new Error(
      `The maps and images total ${Math.ceil(totalSize / 2 ** 20)} MiB, and the limit is ${maxTotalSize / 2 ** 20} MiB.`,
    );
  return selected;
}

/**
 * The extensions .json and .xml are shared with tilesets and foreign data, so the content decides.
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function isMapOrWorld(path, bytes) {
  if (/\.(tmx|tmj|world)$/i.test(path)) return true;
  if (!/\.(json|xml)$/i.test(path)) return false;
  const text = new TextDecoder().decode(bytes);
  return /<map\s|"layers"\s*:/.test(text) && /\btilewidth\b/.test(text);
}

/**
 * Returns the content for the viewer. The browser converts the image formats that the build lacks into PNG, which
 * Terrazzo detects by content. An image that it cannot decode is unchanged, so that the viewer reports it.
 * @param {InputFile} file
 */
export async function readInputFile(file) {
  const blob = await file.read();
  const extension = /\.(jpe?g|webp|svg|avif)$/i.exec(file.path)?.[1]?.toLowerCase();
  const typedBlob = extension === "svg" ? new Blob([blob], { type: "image/svg+xml" }) : blob;
  const converted = extension ? await convertToPng(typedBlob).catch(() => blob) : blob;
  return new Uint8Array(await converted.arrayBuffer());
}

/** @param {Blob} blob */
async function convertToPng(blob) {
  const image = new Image();
  image.src = URL.createObjectURL(blob);
  try {
    await image.decode();
    const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight);
    canvas.getContext("2d", { willReadFrequently: true })?.drawImage(image, 0, 0);
    return await canvas.convertToBlob();
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
