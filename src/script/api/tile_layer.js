// Tile layers. The cells stay in C++; each is an index into the layer's palette times 16, plus its flips.

import {Layer, TILES, contentOf, mapOf, useTileset} from './layer.js';
import {Region} from './region.js';
import {findTile, referenceToTile} from './tile_ref.js';
import {makeCell, reversedFlips, wholePoint, wholeSize} from './values.js';
import {WangSet} from './wang.js';
import {argument, classes, edit, fail, field, members, native, recordOf} from './wrapper.js';

const {cell: cellBits, setCell: setCellBits} = native;

/** Layers may share a palette, so it only ever grows. */
function paletteIndex(palette, tile) {
    palette.places ??= new Map();
    const placesIn = tileset => palette.places.get(tileset) ?? palette.places.set(tileset, []).get(tileset);
    for (palette.indexed ??= 1; palette.indexed < palette.length; ++palette.indexed)
        placesIn(palette[palette.indexed].tileset)[palette[palette.indexed].id] = palette.indexed;
    return placesIn(tile.tileset)[tile.id] ?? palette.push(tile) - 1;
}

/** `tile` is a `TileRef` or null, and `flips` are the model's. */
export function writeCell(layer, x, y, tile, flips) {
    const {cells, palette} = contentOf(layer);
    setCellBits(cells, x, y, tile?.tileset ? paletteIndex(palette, tile) * 16 + flips : 0);
    useTileset(mapOf(layer), tile?.tileset);
}

/** Gives the last two arguments of `writeCell`. */
export const cellReader = layer => (x, y) => {
    const bits = cellBits(contentOf(layer).cells, x, y);
    return [contentOf(layer).palette[bits >>> 4], bits & 15];
};

/** The `TileRef` of each cell value, which shows only an id. */
export const tileOfCell = new WeakMap();

/** Making an object for every cell would be most of an exporter's time, so equal cells share one. */
function cellValue(tile, flips) {
    const cell = Object.freeze(makeCell(tile.tileset ? tile.id : -1, reversedFlips[flips]));
    tileOfCell.set(cell, tile);
    return (tile.values ??= Array.from({length: 16}))[flips] = cell;
}

export class TileLayerEdit {
    mergeable = false;
    #target;
    #changes = [];

    constructor(target) {
        this.#target = target;
    }

    get target() { return this.#target; }

    setTile(x, y, tile, flags = 0) {
        this.#changes.push(x | 0, y | 0, tile ? referenceToTile(tile) : null, reversedFlips[flags & 15]);
    }
    setCell(x, y, cell) {
        const flags = cell.flippedHorizontally | cell.flippedVertically << 1 | cell.flippedAntiDiagonally << 2 | cell.rotatedHexagonal120 << 3;
        this.#changes.push(x | 0, y | 0, tileOfCell.has(cell) ? tileOfCell.get(cell) : fail('Invalid argument'), reversedFlips[flags]);
    }
    apply() {
        const [layer, changes] = [edit(this.#target), this.#changes];
        this.#changes = [];
        for (let i = 0; i < changes.length; i += 4)
            writeCell(layer, changes[i], changes[i + 1], changes[i + 2], changes[i + 3]);
    }
}

export class TileLayer extends Layer {
    #content;

    constructor(name, record) {
        super(TILES, name, record);
        this.#content = contentOf(recordOf(this));
    }

    // Exporters read these in the condition of their inner loop.
    get width() { return this.#content.size.width; }
    get height() { return this.#content.size.height; }
    set width(width) { this.size = {width, height: this.height}; }
    set height(height) { this.size = {width: this.width, height}; }

    cellAt(x, y) {
        const content = this.#content;
        const bits = cellBits(content.cells, x, y);
        return content.palette[bits >>> 4].values?.[bits & 15] ?? cellValue(content.palette[bits >>> 4], bits & 15);
    }
    flagsAt(x, y) { return reversedFlips[cellBits(this.#content.cells, x, y) & 15]; }
    tileAt(x, y) {
        const content = this.#content;
        const {tileset, id} = content.palette[cellBits(content.cells, x, y) >>> 4];
        return tileset && (tileset.shown?.[id] ?? findTile(tileset, id));
    }
    region() { return new Region(native.filledRuns(this.#content.cells)); }

    resize(newSize, offset = {x: 0, y: 0}) {
        const content = contentOf(edit(this));
        const size = wholeSize.store(newSize);
        Object.assign(content, {size, cells: native.shiftedCells(content.cells, wholePoint.store(offset), size)});
    }
    edit() { return new TileLayerEdit(this); }
    wangEdit(wangSet) {
        argument(WangSet, wangSet);
        return this.map ? new classes.TileLayerWangEdit(this, wangSet) : fail('The layer is not part of a map');
    }
}

members(TileLayer, {size: field('content.value.size', wholeSize)});

classes.TileLayer = TileLayer;
