// Reads the entries of a zip archive that are stored or deflated.

/** @import { InputFile } from "./input_files.js" */

const endRecordSignature = 0x06054b50;
const centralHeaderSignature = 0x02014b50;
const endRecordSize = 22;
const maxCommentLength = 0xffff;

/**
 * @param {Blob} blob
 * @param {number} start
 * @param {number} length
 */
async function readRange(blob, start, length) {
  return new DataView(await blob.slice(start, start + length).arrayBuffer());
}

/**
 * Returns the central directory, and the number of its entries.
 * @param {File} archive
 */
async function readCentralDirectory(archive) {
  const tail = await readRange(archive, Math.max(0, archive.size - endRecordSize - maxCommentLength), archive.size);
  let offset = tail.byteLength - endRecordSize;
  while (offset >= 0 && tail.getUint32(offset, true) !== endRecordSignature) --offset;
  if (offset < 0) throw new Error(`${archive.name} is not a zip archive, or is truncated.`);
  const entryCount = tail.getUint16(offset + 10, true);
  const start = tail.getUint32(offset + 16, true);
  if (entryCount === 0xffff || start === 0xffffffff)
    throw new Error(`${archive.name} is a Zip64 archive, which is not supported.`);
  return { entryCount, directory: await readRange(archive, start, tail.getUint32(offset + 12, true)) };
}

/**
 * Fails unless the data inflates to exactly `size` bytes, and stops at the first byte beyond them.
 * @param {Blob} data
 * @param {number} size
 */
async function inflateData(data, size) {
  const bytes = new Uint8Array(size);
  let length = 0;
  const writer = new WritableStream({
    write(/** @type {Uint8Array} */ chunk) {
      bytes.set(chunk, length);
      length += chunk.length;
    },
  });
  await data.stream().pipeThrough(new DecompressionStream("deflate-raw")).pipeTo(writer);
  if (length !== size) throw new RangeError(`expected ${size} bytes, found ${length}`);
  return new Blob([bytes]);
}

/**
 * @param {File} archive
 * @param {DataView} header The entry's header in the central directory.
 * @param {string} path
 */
async function extractEntry(archive, header, path) {
  const subject = `${path} in ${archive.name}`;
  const method = header.getUint16(10, true);
  if (header.getUint16(8, true) & 1) throw new Error(`${subject} is encrypted.`);
  if (method !== 0 && method !== 8)
    throw new Error(`${subject} uses compression method ${method}, expected stored or deflate.`);
  try {
    const offset = header.getUint32(42, true);
    const localHeader = await readRange(archive, offset, 30);
    const start = offset + 30 + localHeader.getUint16(26, true) + localHeader.getUint16(28, true);
    const size = header.getUint32(24, true);
    return method === 0
      ? archive.slice(start, start + size)
      : await inflateData(archive.slice(start, start + header.getUint32(20, true)), size);
  } catch (cause) {
    throw new Error(`${subject} is corrupt.`, { cause });
  }
}

/**
 * Lists the files of `archive`. Each is decompressed when it is read.
 * @param {File} archive
 * @returns {Promise<InputFile[]>}
 */
export async function listZipEntries(archive) {
  const { entryCount, directory } = await readCentralDirectory(archive);
  const files = [];
  for (let index = 0, offset = 0; index < entryCount; ++index) {
    if (offset + 46 > directory.byteLength || directory.getUint32(offset, true) !== centralHeaderSignature)
      throw new Error(`The directory of ${archive.name} is corrupt.`);
    const header = new DataView(directory.buffer, offset);
    const nameEnd = offset + 46 + header.getUint16(28, true);
    const path = new TextDecoder().decode(directory.buffer.slice(offset + 46, nameEnd)).replaceAll("\\", "/");
    if (!path.endsWith("/"))
      files.push({ path, size: header.getUint32(24, true), read: () => extractEntry(archive, header, path) });
    offset = nameEnd + header.getUint16(30, true) + header.getUint16(32, true);
  }
  return files;
}
