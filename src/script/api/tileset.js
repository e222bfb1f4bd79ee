// Tilesets and their tiles. The model lists only the tiles of an atlas that have something to say, so the
// others get a record when a script first asks for them.

import {imageOf, referenceTo, referenceToFile} from './image.js';
import {ObjectGroup, adoptCollision} from './layers.js';
import {Asset, AssetType, INHERITED, TiledObject, Use, classMembers} from './properties.js';
import {atlasCount, findTile} from './tile_ref.js';
import {color, wholePoint, wholeRect, wholeSize} from './values.js';
import {WangSet, addWangSet} from './wang.js';
import {ADOPT, argument, below, classes, constants, count, edit, fail, field, members, native, numbered, real, recordOf, removeItem, string, wrap} from './wrapper.js';

const isCollection = tileset => tileset.image.path === '' && !tileset.image.embedded;

function cutAtlas(tileset) {
    const {tile_size, image, spacing, margin} = tileset;
    tileset.atlas = native.atlasSize({tile_size, image, spacing, margin});
    tileset.shown = [];
}

function prepare(tileset) {
    tileset.declared = new Map(tileset.tiles.map(tile => [tile.id, tile]));
    for (const part of [...tileset.tiles, ...tileset.wang_sets])
        part.owner = tileset;
    cutAtlas(tileset);
    tileset.tiles.forEach(makeRoomFor);
    return tileset;
}

/** In display order. An atlas whose file lists every tile has been rearranged. */
function tileIds(tileset) {
    const count = atlasCount(tileset);
    const listed = tileset.tiles.map(tile => tile.id);
    const beyond = listed.filter(id => id >= count);
    return listed.length - beyond.length === count ? listed : [...Array(count).keys(), ...beyond];
}

const nextTileId = tileset => tileset.tiles.reduce((next, tile) => Math.max(next, tile.id + 1), Math.max(atlasCount(tileset), tileset.next_id ?? 0));

/** Puts a plain atlas tile on its tileset's list, as it is about to differ from the rest. */
function listed(tile) {
    if (tile.unlisted && tile.owner) {
        const after = tile.owner.tiles.findLastIndex(other => other.id < tile.id);
        tile.owner.tiles.splice(after + 1, 0, tile);
    }
    tile.unlisted = false;
    return tile;
}

function imageRect({owner: tileset, id, image, image_area}) {
    if (!tileset || id >= atlasCount(tileset))
        return image_area.width > 0 ? image_area : {x: 0, y: 0, ...(tileset && !isCollection(tileset) ? tileset.tile_size : image.size)};
    const {margin, spacing, tile_size, atlas} = tileset;
    return {
        x: margin + id % atlas.width * (tile_size.width + spacing),
        y: margin + Math.floor(id / atlas.width) * (tile_size.height + spacing),
        ...tile_size,
    };
}

/** A collection's tile size is at least that of its largest tiles. */
function makeRoomFor(tile) {
    if (tile.owner && isCollection(tile.owner))
        for (const side of ['width', 'height'])
            tile.owner.tile_size[side] = Math.max(tile.owner.tile_size[side], imageRect(tile)[side]);
}

const tileResized = tile => makeRoomFor(listed(tile));

const frames = {
    show: stored => stored.map(({tile, duration}) => ({tileId: tile, duration})),
    store: given => Array.from(given, ({tileId, duration}) =>
        tileId >= 0 && duration >= 0 ? {tile: tileId | 0, duration: duration | 0} : fail('Invalid value (negative)')),
};

export class Tile extends TiledObject {
    constructor(key, record) {
        super(key === ADOPT ? record : fail('Tiles are made by Tileset.addTile'));
        // Exporters read this for every cell, and a plain value is the quickest to read.
        Object.defineProperty(this, 'id', {value: record.id, enumerable: true});
        if (record.collision)
            adoptCollision(record.collision, record);
    }

    setImage(image, source) {
        edit(this).image = referenceTo(image, source);
        tileResized(recordOf(this));
    }
    [INHERITED]() { return [classMembers(this.className, Use.Tile)]; }
}

for (const name of ['setProperty', 'setFloatProperty', 'setProperties'])
    Tile.prototype[name] = function(...values) {
        listed(recordOf(this));
        TiledObject.prototype[name].apply(this, values);
    };

constants(Tile, {FlippedHorizontally: 1, FlippedVertically: 2, FlippedAntiDiagonally: 4, RotatedHexagonal120: 8});
members(Tile, {
    className: field('class_name', string, listed),
    type: field('class_name', string, listed),
    width: tile => imageRect(tile).width,
    height: tile => imageRect(tile).height,
    size: tile => wholeSize.show(imageRect(tile)),
    tileset: tile => tile.owner?.wrapper ?? null,
    probability: field('probability', real, listed),
    imageFileName: field('image', {show: image => image.path, store: referenceToFile}, tileResized),
    imageRect: {...field('image_area', wholeRect, tileResized), get: tile => wholeRect.show(imageRect(tile))},
    image: tile => imageOf(tile.owner && !isCollection(tile.owner) ? tile.owner.image : tile.image),
    frames: field('animation', frames, listed),
    animated: tile => tile.animation.length > 0,
    objectGroup: {
        get: tile => wrap(ObjectGroup, tile.collision),
        set(tile, group) {
            const layer = group ? argument(ObjectGroup, group) : null;
            if (layer?.owner)
                fail('ObjectGroup is in use');
            if (tile.collision)
                tile.collision.owner = null;
            listed(tile).collision = layer && adoptCollision(layer, tile);
        },
    },
});

function atlasOnly(tileset) {
    if (isCollection(tileset) && tileset.tiles.length > 0)
        fail('This cannot be set on an image collection that has tiles');
    return tileset;
}

const collectionOnly = tileset => isCollection(tileset) ? tileset : fail('This can only be done on an image collection');

/** A member that decides how the atlas is cut. */
function cutting(path, type) {
    const member = field(path, type, cutAtlas);
    return {...member, set: (tileset, value) => member.set(atlasOnly(tileset), value)};
}

function imageSize(tileset) {
    const {size, declared_size} = tileset.image;
    return wholeSize.show(isCollection(tileset) ? {width: -1, height: -1} : size.width > 0 ? size : declared_size);
}

const atlasFile = {
    get: tileset => tileset.image.path,
    set(tileset, path) {
        atlasOnly(tileset).image = {...referenceToFile(path), color_key: tileset.image.color_key};
        cutAtlas(tileset);
    },
};

const transformationNames = ['flip_horizontally', 'flip_vertically', 'rotate', 'prefer_untransformed'];
const transformationFlags = {
    show: allowed => transformationNames.reduce((flags, name, bit) => flags | allowed[name] << bit, 0),
    store: flags => Object.fromEntries(transformationNames.map((name, bit) => [name, (flags >> bit & 1) !== 0])),
};

export class Tileset extends Asset {
    constructor(name, record) {
        super(prepare(name === ADOPT ? record : {...native.blankTileset(), name: string.store(name), editable: true}));
    }

    findTile(id) { return findTile(recordOf(this), id | 0); }
    tile(id) { return this.findTile(id) ?? fail('Invalid tile ID'); }
    setTileSize(width, height) { this.tileSize = {width, height}; }

    loadFromImage(image, source) {
        const tileset = edit(this);
        tileset.image = {...referenceTo(image, source), color_key: tileset.image.color_key};
        cutAtlas(tileset);
    }

    addTile() {
        const tileset = collectionOnly(edit(this));
        const tile = {...native.blankTile(), id: tileset.next_id ?? nextTileId(tileset), owner: tileset};
        tileset.next_id = tile.id + 1;
        tileset.tiles.push(tile);
        tileset.declared.set(tile.id, tile);
        return wrap(Tile, tile);
    }

    removeTiles(tiles) {
        const tileset = collectionOnly(edit(this));
        const removed = Array.from(tiles, tile => argument(Tile, tile));
        if (removed.some(tile => tile.owner !== tileset))
            fail('Tile not from this tileset');
        tileset.next_id = nextTileId(tileset);
        for (const tile of removed) {
            removeItem(tileset.tiles, tile);
            tileset.declared.delete(tile.id);
            tile.owner = null;
        }
        tileset.shown = [];
    }

    addWangSet(name, type) { return addWangSet(edit(this), name, type); }
    removeWangSet(set) {
        if (removeItem(edit(this).wang_sets, argument(WangSet, set)))
            recordOf(set).owner = null;
    }
    [INHERITED]() { return [classMembers(this.className, Use.Tileset)]; }
}

constants(Tileset, numbered('Unspecified TopLeft Top TopRight Left Center Right BottomLeft Bottom BottomRight'),
          numbered('Orthogonal Isometric'), numbered('TileSize GridSize'), numbered('Stretch PreserveAspectFit'),
          {NoTransformation: 0, AllowFlipHorizontally: 1, AllowFlipVertically: 2, AllowRotate: 4, PreferUntransformed: 8});
members(Tileset, {
    assetType: () => AssetType.Tileset,
    name: field('name', string),
    image: atlasFile,
    imageFileName: atlasFile,
    tileWidth: cutting('tile_size.width', count),
    tileHeight: cutting('tile_size.height', count),
    tileSize: cutting('tile_size', wholeSize),
    tileSpacing: cutting('spacing', count),
    margin: cutting('margin', count),
    transparentColor: field('image.color_key', color),
    imageWidth: tileset => imageSize(tileset).width,
    imageHeight: tileset => imageSize(tileset).height,
    imageSize,
    tiles: tileset => tileIds(tileset).map(id => tileset.shown[id] ?? findTile(tileset, id)),
    tileCount: tileset => atlasCount(tileset) + tileset.tiles.filter(tile => tile.id >= atlasCount(tileset)).length,
    nextTileId,
    columnCount: {
        get: tileset => tileset.atlas.width || tileset.declared_columns,
        set: (tileset, count) => collectionOnly(tileset).declared_columns = count | 0,
    },
    isCollection,
    collection: isCollection,
    tileOffset: field('tile_offset', wholePoint),
    objectAlignment: field('object_alignment', below(10)),
    orientation: field('grid_orientation', below(2)),
    tileRenderSize: field('render_size', below(2)),
    fillMode: field('fill_mode', below(2)),
    backgroundColor: field('background', color),
    transformationFlags: field('transformations', transformationFlags),
    wangSets: tileset => tileset.wang_sets.map(set => wrap(WangSet, set)),
    selectedTiles: () => [],
});

Object.assign(classes, {Tile, Tileset});
