// Files and paths.

import {bytes} from './values.js';
import {Wrapper, constants, fail, members, native, recordOf} from './wrapper.js';

export const latin1Bytes = text => Uint8Array.from(text, c => c.codePointAt(0) < 256 ? c.codePointAt(0) : 63).buffer;

const utf8 = {name: 'UTF-8', encode: text => text, decode: native.utf8};
const latin1 = {
    name: 'ISO-8859-1',
    encode: latin1Bytes,
    decode: buffer => Array.from(new Uint8Array(buffer), byte => String.fromCharCode(byte)).join(''),
};

/** The `codec` member of a class whose record has a `codec`, or none for UTF-8. */
export const codecOf = record => record.codec ?? utf8;
export const codec = {
    get: record => codecOf(record).name,
    set: (record, name) => record.codec = /^utf-?8$/i.test(name) ? utf8
        : /^(iso[- ]?8859-1|latin-?1)$/i.test(name) ? latin1 : fail(`Unsupported encoding: ${name}`),
};

const opened = file => file.handle ?? fail('Access to a file that was already closed');
const handleOf = wrapper => opened(recordOf(wrapper));
const END = Number.MAX_SAFE_INTEGER;

class OpenFile extends Wrapper {
    constructor(path, mode = 1) {
        super({path: native.absolutePath(path), handle: native.openFile(path, mode)});
    }

    commit() { this.#finish(true); }
    close() { this.#finish(false); }

    #finish(commit) {
        const handle = handleOf(this);
        recordOf(this).handle = null;
        native.closeFile(handle, commit);
    }
}

members(OpenFile, {
    filePath: file => opened(file) && file.path,
    atEof: file => native.filePosition(opened(file)) >= native.fileLength(file.handle),
});

export class TextFile extends OpenFile {
    readLine() { return this.#read(native.readLine).replace(/\n$/, ''); }
    readAll() { return this.#read(handle => native.readBytes(handle, END)); }
    write(text) {
        const file = recordOf(this);
        native.writeBytes(opened(file), file.codec ? file.codec.encode(`${text ?? ''}`) : `${text ?? ''}`);
    }
    writeLine(text) { this.write(`${text ?? ''}\n`); }
    truncate() {
        native.resizeFile(handleOf(this), 0);
        native.seekFile(handleOf(this), 0);
    }

    #read(take) {
        const atStart = native.filePosition(handleOf(this)) === 0;
        const text = codecOf(recordOf(this)).decode(take(handleOf(this))).replaceAll('\r\n', '\n');
        return atStart ? text.replace(/^\uFEFF/, '') : text;
    }
}

constants(TextFile, {ReadOnly: 1, WriteOnly: 2, ReadWrite: 3, Append: 4});
members(TextFile, {codec});

const offset = value => value >= 0 && value < 2 ** 31 ? value : fail('Invalid position or size');

export class BinaryFile extends OpenFile {
    seek(position) { native.seekFile(handleOf(this), offset(position)); }
    resize(size) { native.resizeFile(handleOf(this), offset(size)); }
    read(count) { return native.readBytes(handleOf(this), offset(count)); }
    readAll() { return native.readBytes(handleOf(this), END); }
    write(buffer) { native.writeBytes(handleOf(this), bytes(buffer)); }
}

constants(BinaryFile, {ReadOnly: 1, WriteOnly: 2, ReadWrite: 3});
members(BinaryFile, {
    size: {get: file => native.fileLength(opened(file)), set: (file, size) => file.wrapper.resize(size)},
    pos: {get: file => native.filePosition(opened(file)), set: (file, position) => file.wrapper.seek(position)},
});

const separator = String.fromCharCode(native.separator());
const fileName = path => FileInfo.fromNativeSeparators(path).replace(/^.*\//s, '');
const suffix = path => fileName(path).match(/\.([^.]*)$/)?.[1] ?? '';

export const FileInfo = {
    fileName,
    suffix,
    completeSuffix: path => fileName(path).match(/\.(.*)$/s)?.[1] ?? '',
    baseName: path => fileName(path).replace(/\..*$/s, ''),
    completeBaseName: path => fileName(path).replace(/\.[^.]*$/, ''),
    path(path) {
        const text = FileInfo.fromNativeSeparators(path);
        return text.includes('/') ? text.slice(0, text.lastIndexOf('/')) || '/' : '.';
    },
    cleanPath: native.cleanPath,
    joinPaths: (...parts) => native.cleanPath(parts.flat().filter(Boolean).join('/')),
    canonicalPath: native.canonicalPath,
    relativePath: native.relativePath,
    isAbsolutePath: native.isAbsolutePath,
    toNativeSeparators: path => String(path).replaceAll('/', separator),
    fromNativeSeparators: path => String(path).replaceAll(separator, '/'),
};

function passesFilters({name, is_directory: folder, link, permissions}, filters) {
    const dots = {'.': File.NoDot, '..': File.NoDotDot}[name];
    const lacks = (filter, bits) => filters & filter && !(permissions & bits);
    return filters & (folder ? File.Dirs | File.AllDirs : File.Files) && !(filters & dots) && !(link && filters & File.NoSymLinks) &&
           (dots > 0 || !name.startsWith('.') || filters & File.Hidden) &&
           !lacks(File.Readable, 0o444) && !lacks(File.Writable, 0o222) && !lacks(File.Executable, 0o111);
}

function entryOrder(flags) {
    const text = (a, b) => flags & File.IgnoreCase ? order(a.toLowerCase(), b.toLowerCase()) : order(a, b);
    const order = (a, b) => (a > b) - (a < b);
    const folders = flags & File.DirsFirst ? -1 : flags & File.DirsLast ? 1 : 0;
    const key = flags & File.Type ? (a, b) => text(suffix(a.name), suffix(b.name))
        : {[File.Time]: (a, b) => b.modified - a.modified, [File.Size]: (a, b) => b.size - a.size}[flags & 3];
    return (a, b) => folders * (a.is_directory - b.is_directory) || (flags & File.Reversed ? -1 : 1) * (key?.(a, b) || text(a.name, b.name));
}

export const File = {
    exists: path => native.fileFacts(path) !== null,
    lastModified: path => new Date(native.fileFacts(path)?.modified ?? NaN),
    makePath: native.makePath,
    copy: (from, to) => native.copyFiles(from, to) ?? true,
    remove: path => native.removeFiles(path) ?? true,
    move(from, to, overwrite = true) {
        if (native.fileFacts(from)?.is_directory || native.fileFacts(to)?.is_directory)
            fail(`Could not move '${from}' to '${to}': only files can be moved`);
        if (!overwrite && File.exists(to))
            fail(`Could not move '${from}' to '${to}': the target exists`);
        return native.moveFile(from, to) ?? true;
    },
    directoryEntries(path, filters = File.NoFilter, sorting = File.NoSort) {
        const names = native.fileFacts(path)?.is_directory ? ['.', '..', ...native.folderEntries(path)] : [];
        return names.map(name => ({name, ...native.fileFacts(`${path}/${name}`)}))
            .filter(entry => passesFilters(entry, filters === File.NoFilter ? File.AllEntries : filters))
            .sort(entryOrder(sorting === File.NoSort ? File.IgnoreCase : sorting))
            .map(entry => entry.name);
    },

    Dirs: 1, Files: 2, Drives: 4, AllEntries: 7, NoSymLinks: 8, Readable: 0x10, Writable: 0x20, Executable: 0x40,
    Hidden: 0x100, System: 0x200, AllDirs: 0x400, NoDot: 0x2000, NoDotDot: 0x4000, NoDotAndDotDot: 0x6000, NoFilter: -1,
    Name: 0, Time: 1, Size: 2, Unsorted: 3, DirsFirst: 4, Reversed: 8, IgnoreCase: 0x10, DirsLast: 0x20,
    LocaleAware: 0x40, Type: 0x80, NoSort: -1,
};
