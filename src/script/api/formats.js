// Map and tileset formats, built in and scripted.

import {TileMap} from './map.js';
import {Tileset} from './tileset.js';
import {argument, fail, native, recordOf, wrap} from './wrapper.js';

/** By the model's `AssetKind`. */
export const MAP = 0, TILESET = 1;
const assetClasses = [TileMap, Tileset];

/** Runs a script's own writer, which sees the asset as read-only. */
function writeWith(spec, record, path, options) {
    const {editable} = record;
    record.editable = false;
    try {
        const error = spec.write(record.wrapper, path, options);
        if (error !== undefined && error !== null && error !== '')
            fail(typeof error === 'string' ? error : "Invalid return value for 'write' (string or undefined expected)");
    } finally {
        record.editable = editable;
    }
}

export class Format {
    #entry;

    constructor(entry) {
        this.#entry = entry;
    }

    get canRead() { return typeof this.#entry.spec.read === 'function'; }
    get canWrite() { return typeof this.#entry.spec.write === 'function'; }
    get nameFilter() { return `${this.#entry.spec.name} (${this.#entry.extensions.map(ending => '*.' + ending).join(' ')})`; }

    supportsFile(path) {
        const {extensions, kind, builtIn} = this.#entry;
        const ending = extensions.find(extension => String(path).toLowerCase().endsWith('.' + extension.toLowerCase()));
        // These two endings do not say what a file holds.
        return builtIn && (ending === 'json' || ending === 'xml') ? native.holdsAsset(path, kind) : ending !== undefined;
    }
    read(path) {
        const asset = this.canRead ? this.#entry.spec.read(String(path)) : fail("File format doesn't support `read`");
        const Class = assetClasses[this.#entry.kind];
        return asset instanceof Class ? asset : fail(`'read' did not return a ${Class.name}`);
    }
    write(asset, path, options = 0) {
        if (!this.canWrite)
            fail("File format doesn't support `write`");
        writeWith(this.#entry.spec, argument(assetClasses[this.#entry.kind], asset), String(path), options);
    }
}

const entries = [];

function addFormat(entry) {
    const replaced = entries.findIndex(({kind, name, builtIn}) => !builtIn && kind === entry.kind && name === entry.name);
    entries[replaced < 0 ? entries.length : replaced] = Object.assign(entry, {format: new Format(entry)});
}

const readers = [
    path => wrap(TileMap, {...native.loadMap(path), editable: true}),
    path => wrap(Tileset, native.loadTileset(path)),
];
const writers = [native.saveMap, native.saveTileset];

for (const [kind, name, title, extensions] of [
    [MAP, 'tmx', 'Tiled map files', ['tmx', 'xml']],
    [MAP, 'json', 'JSON map files', ['tmj', 'json']],
    [MAP, 'js', 'JavaScript map files', ['js']],
    [MAP, 'lua', 'Lua files', ['lua']],
    [MAP, 'csv', 'CSV files', ['csv']],
    [TILESET, 'tsx', 'Tiled tileset files', ['tsx', 'xml']],
    [TILESET, 'json', 'JSON tileset files', ['tsj', 'json']],
    [TILESET, 'lua', 'Lua files', ['lua']],
]) {
    const write = (asset, path) => writers[kind](recordOf(asset), path, name);
    const read = name === 'lua' || name === 'csv' ? undefined : readers[kind];
    addFormat({kind, name, extensions, builtIn: true, spec: {name: title, read, write}});
}

const ofKind = kind => entries.filter(entry => entry.kind === kind);

export const formatNames = kind => ofKind(kind).map(entry => entry.name);
export const formatNamed = (kind, name) => ofKind(kind).find(entry => entry.name === name)?.format ?? null;
export const formatForFile = (kind, path) => ofKind(kind).find(({format}) => format.canRead && format.supportsFile(path))?.format ?? null;

export function registerFormat(kind, name, spec) {
    if (!name)
        fail('Invalid shortName');
    for (const key of ['name', 'extension'])
        if (typeof spec?.[key] !== 'string')
            fail(`Invalid file format object (requires string '${key}' property)`);
    if (typeof spec.read !== 'function' && typeof spec.write !== 'function')
        fail("Invalid file format object (requires a 'write' and/or 'read' function property)");
    // Tiled pastes the extension into a file dialog's filter, so scripts list several, as in "c *.h".
    const extensions = spec.extension.split(/[\s,;|]+/).map(pattern => pattern.replace(/^\*?\./, '')).filter(Boolean);
    addFormat({kind, name: String(name), extensions, spec});
}

// For the ScriptEngine.

const scripted = ({kind, name}) => ofKind(kind).find(entry => !entry.builtIn && entry.name === name)?.format ??
                                   fail(`No script has registered the format '${name}'`);

export const scriptedFormats = () => entries.filter(entry => !entry.builtIn).map(({kind, name, extensions, format}) =>
    ({kind, name, extension: extensions.join(' '), can_read: format.canRead, can_write: format.canWrite}));
export const readAsset = (format, path) => recordOf(scripted(format).read(path));
export const writeAsset = (format, record, path, options) => scripted(format).write(wrap(assetClasses[format.kind], record), path, options);
