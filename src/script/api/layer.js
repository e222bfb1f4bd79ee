// What all layers have in common.

import {INHERITED, TiledObject, Use, classMembers} from './properties.js';
import {color, point} from './values.js';
import {ADOPT, assetOf, boolean, classes, constants, field, fixed, members, native, numbered, oneOf, real, string, wrap} from './wrapper.js';

/** The alternatives of the model's `Layer::content`. */
export const TILES = 0, OBJECTS = 1, IMAGE = 2, GROUP = 3;
const layerClassNames = ['TileLayer', 'ObjectGroup', 'ImageLayer', 'GroupLayer'];

export const wrapLayer = layer => wrap(classes[layerClassNames[layer.content.index]], layer);
export const contentOf = layer => layer.content.value;
export const objectsOf = layer => contentOf(layer).objects ?? [];
export const eachLayer = layers => layers.flatMap(layer => [layer, ...eachLayer(contentOf(layer).layers ?? [])]);

export function mapOf(record) {
    const asset = assetOf(record);
    return asset?.layout ? asset : null;
}

/** Those that the layer itself shows tiles of, with repeats. */
export function tilesetsOf(layer) {
    const {cells, palette} = contentOf(layer);
    const tiles = cells ? native.indexesUsed(cells).map(index => palette[index]) : objectsOf(layer).map(object => object.tile);
    return tiles.map(tile => tile.tileset).filter(Boolean);
}

/** True if the map lacked it. */
export const useTileset = (map, tileset) => !!map && !!tileset && !map.tilesets.includes(tileset) && map.tilesets.push(tileset) > 0;

export const BlendMode = {
    Normal: 0,
    ...numbered('Add Multiply Screen Overlay Darken Lighten ColorDodge ColorBurn HardLight SoftLight Difference Exclusion', 12),
};

export class Layer extends TiledObject {
    constructor(kind, name, record) {
        super(name === ADOPT ? record : {...native.blankLayer(kind), name: string.store(name)});
    }

    [INHERITED]() { return [classMembers(this.className, Use.Layer)]; }
}

const isKind = kind => layer => layer.content.index === kind;

constants(Layer, {TileLayerType: 1, ObjectGroupType: 2, ImageLayerType: 4, GroupLayerType: 8});
members(Layer, {
    id: fixed('id'),
    name: field('name', string),
    opacity: field('style.opacity', real),
    visible: field('style.visible', boolean),
    locked: field('locked', boolean),
    tintColor: field('style.tint', {show: color.show, store: value => color.store(value) ?? color.store('#fff')}),
    offset: field('style.offset', point),
    parallaxFactor: field('style.parallax', point),
    blendMode: field('style.blend', oneOf(...Object.values(BlendMode))),
    map: layer => mapOf(layer)?.wrapper ?? null,
    parentLayer: layer => layer.owner?.content ? wrapLayer(layer.owner) : null,
    selected: {get: () => false, set() {}},
    isTileLayer: isKind(TILES),
    isObjectLayer: isKind(OBJECTS),
    isImageLayer: isKind(IMAGE),
    isGroupLayer: isKind(GROUP),
});
