// Maps.

import {imageFrom} from './image.js';
import {contentOf, eachLayer, objectsOf, tilesetsOf, useTileset} from './layer.js';
import {adoptLayers, findObjectIn, holdsLayers} from './layers.js';
import {MapObject} from './map_object.js';
import {Asset, AssetType, FIND_OBJECT, INHERITED, Use, classMembers, project} from './properties.js';
import {rectsOf} from './region.js';
import {Tileset} from './tileset.js';
import {color, point, spreadPoint, wholeSize} from './values.js';
import {ADOPT, argument, below, boolean, constants, count, edit, fail, field, fixed, integer, members, native, needsEditor, numbered, oneOf, recordOf, removeItem, signal, wrap} from './wrapper.js';

const usedTilesets = map => [...new Set(eachLayer(map.layers).flatMap(tilesetsOf))];

/** Carries a changed copy of a layer into the record that scripts may hold. */
function updateLayer(layer, changed) {
    layer.properties = changed.properties;
    const {cells, palette, objects} = contentOf(changed);
    if (cells)
        Object.assign(contentOf(layer), {cells, palette});
    if (objects) {
        const known = new Map(objectsOf(layer).map(object => [object.id, Object.assign(object, {owner: null})]));
        contentOf(layer).objects = objects.map(object => (object.id !== 0 && known.get(object.id)) || object);
    }
}

export class TileMap extends Asset {
    #layout = recordOf(this).layout;

    constructor(key, record) {
        const map = key === ADOPT ? record : {...native.blankMap(), editable: true};
        super(Object.assign(map, {project, [FIND_OBJECT]: id => findObjectIn(map.layers, id)}));
        adoptLayers(map.layers, map);
    }

    setSize(width, height) { edit(this).layout.size = wholeSize.store({width, height}); }
    setTileSize(width, height) { edit(this).layout.tile_size = wholeSize.store({width, height}); }

    addTileset(tileset) { return useTileset(edit(this), argument(Tileset, tileset)); }
    removeTileset(tileset) {
        const [map, removed] = [edit(this), argument(Tileset, tileset)];
        return !usedTilesets(map).includes(removed) && removeItem(map.tilesets, removed);
    }
    replaceTileset(oldTileset, newTileset) {
        const [map, old, tileset] = [edit(this), argument(Tileset, oldTileset), argument(Tileset, newTileset)];
        if (!map.tilesets.includes(old) || map.tilesets.includes(tileset))
            return false;
        map.tilesets[map.tilesets.indexOf(old)] = tileset;
        const replaced = tile => tile.tileset === old ? {tileset, id: tile.id} : tile;
        for (const layer of eachLayer(map.layers)) {
            contentOf(layer).palette &&= contentOf(layer).palette.map(replaced);
            objectsOf(layer).forEach(object => object.tile = replaced(object.tile));
        }
        return true;
    }
    usedTilesets() { return usedTilesets(recordOf(this)).map(tileset => wrap(Tileset, tileset)); }

    removeObjects(objects) {
        const removed = new Set(objects);
        for (const object of removed)
            if (!(object instanceof MapObject) || object.map !== this)
                fail('Object not from this map');
        removed.forEach(object => object.layer.removeObject(object));
    }

    /** `autoMap(rulesFile?)` or `autoMap(regionOrRect, rulesFile?)`. */
    autoMap(...values) {
        const map = edit(this);
        const areas = typeof values[0] === 'object' ? rectsOf(values.shift()) : null;
        const {layers, tilesets, next_layer_id, next_object_id} = native.automapped(map, values[0], areas);
        // Automapping adds layers only at the top.
        const changed = eachLayer(layers);
        eachLayer(map.layers).forEach((layer, i) => updateLayer(layer, changed[i]));
        map.layers.push(...layers.slice(map.layers.length));
        Object.assign(map, {tilesets, next_layer_id, next_object_id});
        adoptLayers(map.layers, map);
    }

    toImage(size) { return imageFrom(native.renderMap(recordOf(this), size && wholeSize.store(size))); }

    // Exporters read these in the condition of their inner loop.
    get width() { return this.#layout.size.width; }
    get height() { return this.#layout.size.height; }
    set width(width) { this.setSize(width, this.height); }
    set height(height) { this.setSize(this.width, height); }

    [INHERITED]() { return [classMembers(this.className, Use.Map)]; }
}

holdsLayers(TileMap);
for (const name of ['tileToScreen', 'screenToTile', 'pixelToScreen', 'screenToPixel', 'tileToPixel', 'pixelToTile'])
    TileMap.prototype[name] = function(...place) {
        const [x, y] = spreadPoint(place);
        return point.show(native[name](recordOf(this).layout, {x, y}));
    };
for (const name of ['resize', 'merge'])
    TileMap.prototype[name] = needsEditor(`TileMap.${name}`);

constants(TileMap, numbered('Unknown Orthogonal Isometric Staggered Hexagonal Oblique'),
          numbered('XML Base64 Base64Gzip Base64Zlib Base64Zstandard CSV'), numbered('RightDown RightUp LeftDown LeftUp'),
          numbered('StaggerX StaggerY'), numbered('StaggerOdd StaggerEven'));
members(TileMap, {
    assetType: () => AssetType.TileMap,
    size: fixed('layout.size', wholeSize),
    tileWidth: field('layout.tile_size.width', count),
    tileHeight: field('layout.tile_size.height', count),
    infinite: field('layout.infinite', boolean),
    orientation: field('layout.orientation', oneOf(1, 2, 3, 4, 5)),
    renderOrder: field('layout.render_order', below(4)),
    hexSideLength: field('layout.hex_side', count),
    staggerAxis: field('layout.stagger_axis', below(2)),
    staggerIndex: field('layout.stagger_index', below(2)),
    skewX: field('layout.skew.x', integer),
    skewY: field('layout.skew.y', integer),
    parallaxOrigin: field('parallax_origin', point),
    backgroundColor: field('background', color),
    layerDataFormat: field('storage.encoding', oneOf(0, 5, 1, 2, 3, 4)),
    chunkSize: field('storage.chunk_size', wholeSize),
    compressionLevel: field('storage.compression_level', integer),
    tilesets: map => map.tilesets.map(tileset => wrap(Tileset, tileset)),
    currentLayer: {get: () => null, set() {}},
    selectedArea: () => null,
    selectedLayers: {get: () => [], set() {}},
    selectedObjects: {get: () => [], set() {}},
    currentLayerChanged: () => signal,
    selectedLayersChanged: () => signal,
    selectedObjectsChanged: () => signal,
    regionEdited: () => signal,
});
