// Layers other than tile layers, and the tree that they make.

import {imageOf, referenceTo, referenceToFile} from './image.js';
import {MapObject} from './map_object.js';
import {FIND_OBJECT} from './properties.js';
import {color, url} from './values.js';
import {GROUP, IMAGE, Layer, OBJECTS, contentOf, eachLayer, mapOf, objectsOf, tilesetsOf, useTileset, wrapLayer} from './layer.js';
import {argument, boolean, checkIndex, classes, constants, edit, fail, field, members, oneOf, recordOf, wrap} from './wrapper.js';

const childrenOf = holder => holder.layers ?? contentOf(holder).layers;

/** Tells each layer and object who holds it. */
export function adoptLayers(layers, owner) {
    for (const layer of layers) {
        layer.owner = owner;
        for (const object of objectsOf(layer))
            object.owner = layer;
        adoptLayers(contentOf(layer).layers ?? [], layer);
    }
}

export function findObjectIn(layers, id) {
    for (const layer of eachLayer(layers)) {
        const found = objectsOf(layer).find(object => object.id === id);
        if (found)
            return wrap(MapObject, found);
    }
}

/** A tile's collision shapes refer only to each other. */
export function adoptCollision(layer, tile) {
    adoptLayers([layer], tile);
    tile[FIND_OBJECT] = id => findObjectIn([layer], id);
    return layer;
}

/** What comes back to the map that numbered it keeps its id; what comes from another map gets a new one. */
function giveId(item, map, counter) {
    if (item.id === 0 || (item.numberedBy ?? map) !== map)
        item.id = map[counter]++;
}

function joinMap(map, added) {
    for (const layer of eachLayer([added])) {
        giveId(layer, map, 'next_layer_id');
        const content = contentOf(layer);
        if (content.cells && content.size.width === 0 && content.size.height === 0)
            content.size = {...map.layout.size};
        objectsOf(layer).forEach(object => giveId(object, map, 'next_object_id'));
        tilesetsOf(layer).forEach(tileset => useTileset(map, tileset));
    }
}

function leaveMap(map, removed) {
    for (const layer of eachLayer([removed]))
        for (const item of [layer, ...objectsOf(layer)])
            item.numberedBy = map ?? item.numberedBy;
    removed.owner = null;
}

/** What maps and groups have in common. */
export function holdsLayers(Class) {
    members(Class, {
        layerCount: holder => childrenOf(holder).length,
        layers: holder => childrenOf(holder).map(wrapLayer),
    });
    Object.assign(Class.prototype, {
        layerAt(index) { return wrapLayer(childrenOf(recordOf(this))[checkIndex(index, this.layerCount)]); },
        addLayer(layer) { this.insertLayerAt(this.layerCount, layer); },
        insertLayerAt(index, layer) {
            const [holder, added] = [edit(this), argument(Layer, layer)];
            if (added.owner)
                fail('Layer is in use');
            for (let outer = holder; outer; outer = outer.owner)
                if (outer === added)
                    fail('A group cannot hold itself');
            childrenOf(holder).splice(checkIndex(index, this.layerCount + 1), 0, added);
            added.owner = holder;
            if (mapOf(holder))
                joinMap(mapOf(holder), added);
        },
        removeLayerAt(index) {
            const holder = edit(this);
            leaveMap(mapOf(holder), childrenOf(holder).splice(checkIndex(index, this.layerCount), 1)[0]);
        },
        removeLayer(layer) {
            const index = childrenOf(recordOf(this)).indexOf(argument(Layer, layer));
            this.removeLayerAt(index < 0 ? fail('Layer not found') : index);
        },
    });
}

export class GroupLayer extends Layer {
    constructor(name, record) {
        super(GROUP, name, record);
    }
}

holdsLayers(GroupLayer);

export class ObjectGroup extends Layer {
    constructor(name, record) {
        super(OBJECTS, name, record);
    }

    objectAt(index) { return wrap(MapObject, objectsOf(recordOf(this))[checkIndex(index, this.objectCount)]); }
    addObject(object) { this.insertObjectAt(this.objectCount, object); }
    insertObjectAt(index, object) {
        const [layer, added] = [edit(this), argument(MapObject, object)];
        if (added.owner)
            fail('Object already part of an object layer');
        objectsOf(layer).splice(checkIndex(index, this.objectCount + 1), 0, added);
        added.owner = layer;
        const map = mapOf(layer);
        if (map) {
            giveId(added, map, 'next_object_id');
            useTileset(map, added.tile.tileset);
        }
    }
    removeObjectAt(index) {
        const layer = edit(this);
        const [removed] = objectsOf(layer).splice(checkIndex(index, this.objectCount), 1);
        Object.assign(removed, {owner: null, numberedBy: mapOf(layer) ?? removed.numberedBy});
    }
    removeObject(object) {
        const index = objectsOf(recordOf(this)).indexOf(argument(MapObject, object));
        this.removeObjectAt(index < 0 ? fail('Object not found') : index);
    }
}

constants(ObjectGroup, {UnknownOrder: -1, TopDownOrder: 0, IndexOrder: 1});
members(ObjectGroup, {
    objects: layer => objectsOf(layer).map(object => wrap(MapObject, object)),
    objectCount: layer => objectsOf(layer).length,
    color: field('content.value.color', color),
    drawOrder: field('content.value.draw_order', oneOf(0, 1)),
});

function showImage(layer, image) {
    contentOf(layer).image = {...image, color_key: contentOf(layer).image.color_key};
}

export class ImageLayer extends Layer {
    constructor(name, record) {
        super(IMAGE, name, record);
    }

    setImage(image, source) { showImage(edit(this), referenceTo(image, source)); }
}

const showFile = (layer, path) => showImage(layer, referenceToFile(path));

members(ImageLayer, {
    imageSource: {get: layer => url.show(contentOf(layer).image.path), set: showFile},
    imageFileName: {get: layer => contentOf(layer).image.path, set: showFile},
    image: {get: layer => imageOf(contentOf(layer).image), set: (layer, image) => showImage(layer, referenceTo(image))},
    transparentColor: {
        get: layer => color.show(contentOf(layer).image.color_key),
        set: (layer, key) => contentOf(layer).image.color_key = color.store(key),
    },
    repeatX: field('content.value.repeat_x', boolean),
    repeatY: field('content.value.repeat_y', boolean),
});

Object.assign(classes, {ObjectGroup, ImageLayer, GroupLayer});
