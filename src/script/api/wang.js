// Wang sets.

import {INHERITED, TiledObject, Use, classMembers} from './properties.js';
import {findTile, referenceToTile} from './tile_ref.js';
import {ADOPT, below, checkIndex, constants, edit, fail, field, members, native, numbered, recordOf, string, wrap} from './wrapper.js';

export const WangIndex = {
    ...numbered('Top TopRight Right BottomRight Bottom BottomLeft Left TopLeft'),
    NumCorners: 4, NumEdges: 4, NumIndexes: 8,
};

export const indexOf = set => set.owner?.wang_sets.indexOf(set);
const colorOf = (set, number) => set.colors[checkIndex(number - 1, set.colors.length)];
const distinctColors = ['#ff0000', '#00ff00', '#0000ff', '#ff7700', '#00e9ff', '#ff00d8', '#ffff00', '#a000ff'];

function ownTileId(set, tile) {
    const {tileset, id} = referenceToTile(tile);
    return tileset === set.owner ? id : fail('Tile not from the same tileset');
}

export class WangSet extends TiledObject {
    constructor(key, record) {
        super(key === ADOPT ? record : fail('Wang sets are made by Tileset.addWangSet'));
    }

    wangId(tile) {
        const {id} = referenceToTile(tile);
        return [...recordOf(this).tiles.find(entry => entry.tile === id)?.colors ?? Array(8).fill(0)];
    }
    setWangId(tile, wangId) {
        const set = edit(this);
        const id = ownTileId(set, tile);
        const colors = Array.from(wangId, color => color | 0);
        if (colors.length !== 8 || colors.some(color => color < 0 || color > set.colors.length))
            fail('Invalid Wang ID');
        set.tiles = set.tiles.filter(entry => entry.tile !== id);
        if (colors.some(Boolean))
            set.tiles.splice(set.tiles.findLastIndex(entry => entry.tile < id) + 1, 0, {tile: id, colors});
    }
    colorName(number) { return colorOf(recordOf(this), number).name; }
    setColorName(number, name) { colorOf(edit(this), number).name = String(name); }
    effectiveTypeForColor(number) {
        const set = recordOf(this);
        return native.terrainType(set.owner, indexOf(set), checkIndex(number, set.colors.length + 1));
    }
    [INHERITED]() { return [classMembers(this.className, Use.WangSet)]; }
}

constants(WangSet, numbered('Corner Edge Mixed'));
members(WangSet, {
    name: field('name', string),
    type: field('type', below(3)),
    tileset: set => set.owner?.wrapper ?? null,
    imageTile: {
        get: set => set.owner && set.tile !== null ? findTile(set.owner, set.tile) : null,
        set: (set, tile) => set.tile = tile ? ownTileId(set, tile) : null,
    },
    colorCount: {
        get: set => set.colors.length,
        set(set, count) {
            set.colors = Array.from({length: checkIndex(count, 255)}, (_, i) => set.colors[i] ??
                {...native.blankWangColor(), color: native.parseColor(distinctColors[i % distinctColors.length])});
            for (const entry of set.tiles)
                entry.colors = entry.colors.map(color => color > count ? 0 : color);
        },
    },
});

export function addWangSet(tileset, name, type) {
    const set = {...native.blankWangSet(), name: String(name), type: below(3).store(type), owner: tileset};
    tileset.wang_sets.push(set);
    return wrap(WangSet, set);
}
