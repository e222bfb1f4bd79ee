// The objects of object layers.

import {mapOf, useTileset, wrapLayer} from './layer.js';
import {INHERITED, TiledObject, Use, classMembers} from './properties.js';
import {findTile, referenceToTile} from './tile_ref.js';
import {color, point, size} from './values.js';
import {ADOPT, boolean, constants, field, fixed, integer, members, native, numbered, oneOf, real, recordOf, string} from './wrapper.js';

const Shape = numbered('Rectangle Polygon Polyline Ellipse Capsule Text Point');
const shape = oneOf(Shape.Rectangle, Shape.Ellipse, Shape.Capsule, Shape.Point, Shape.Polygon, Shape.Polyline, Shape.Text);
const [horizontal, vertical] = [[1, 4, 2, 8], [32, 128, 64]];

const ownOrTemplateClass = object => object.class_name || (object.from_template?.object.class_name ?? '');
const tileOf = ({tile}) => tile.tileset && findTile(tile.tileset, tile.id);

/** An instance of a template saves only what it overrides. */
const overrides = name => object => {
    object.overrides[name] = object.from_template !== null;
};

/** Text that a script creates wraps, although the default in a file is not to. */
const makeDefaultText = () => ({...native.blankText(), wrap: true});

function shapeChanged(object) {
    overrides('shape')(object);
    if (shape.show(object.shape) === Shape.Text)
        object.text ??= makeDefaultText();
}

/** Instances share their template's text, so it is replaced rather than changed. */
const ofText = (show, changes, writesBack) => ({
    get: object => show(object.text ?? makeDefaultText()),
    set(object, value) {
        object.text = {...object.text ?? makeDefaultText(), ...changes(value)};
        overrides('text')(object);
    },
    writesBack,
});
const textField = (key, {show = value => value, store}) => ofText(text => show(text[key]), value => ({[key]: store(value)}));

const fontFields = Object.entries({
    family: ['font_family', string], pixelSize: ['pixel_size', integer], bold: ['bold', boolean], italic: ['italic', boolean],
    underline: ['underline', boolean], strikeOut: ['strikeout', boolean], kerning: ['kerning', boolean],
});

const flip = bit => ({
    get: object => (object.flips & bit) !== 0,
    set(object, flipped) {
        object.flips = flipped ? object.flips | bit : object.flips & ~bit;
        overrides('tile')(object);
    },
});

function setTile(object, tile) {
    const before = tileOf(object);
    const {x: width, y: height} = object.size;
    object.tile = tile ? referenceToTile(tile) : {tileset: null, id: 0};
    if (tile && (width === 0 || height === 0 || (width === before?.width && height === before?.height)))
        object.size = {x: tile.width, y: tile.height};
    overrides('tile')(object);
    useTileset(mapOf(object), object.tile.tileset);
}

export class MapObject extends TiledObject {
    constructor(first, second) {
        super(first === ADOPT ? second : native.blankObject());
        if (typeof first === 'number')
            Object.assign(this, {shape: first, name: second});
        else if (first !== ADOPT)
            this.name = first;
    }

    resolvedClassName() {
        const object = recordOf(this);
        return ownOrTemplateClass(object) || (tileOf(object)?.className ?? '');
    }

    [INHERITED]() {
        const object = recordOf(this);
        const tile = tileOf(object);
        return [classMembers(this.resolvedClassName(), Use.Object), tile && recordOf(tile).properties,
                object.from_template?.object.properties];
    }
}

constants(MapObject, Shape);
members(MapObject, {
    id: fixed('id'),
    shape: field('shape', shape, shapeChanged),
    name: field('name', string, overrides('name')),
    type: {...field('class_name', string), get: ownOrTemplateClass},
    x: field('position.x', real),
    y: field('position.y', real),
    pos: field('position', point),
    width: field('size.x', real, overrides('size')),
    height: field('size.y', real, overrides('size')),
    size: field('size', {
        show: ({x, y}) => size.show({width: x, height: y}),
        store: ({width, height}) => point.store({x: width, y: height}),
        writesBack: true,
    }, overrides('size')),
    rotation: field('rotation', real, overrides('rotation')),
    opacity: field('opacity', real, overrides('opacity')),
    visible: field('visible', boolean, overrides('visible')),
    polygon: field('points', {
        show: points => points.map(({x, y}) => ({x, y})),
        store: points => Array.from(points, point.store),
    }, overrides('shape')),
    text: textField('content', string),
    wordWrap: textField('wrap', boolean),
    textColor: textField('color', color),
    font: ofText(text => Object.fromEntries(fontFields.map(([name, [key]]) => [name, text[key]])),
                 font => Object.fromEntries(fontFields.filter(([name]) => name in font).map(([name, [key, type]]) => [key, type.store(font[name])])),
                 true),
    textAlignment: ofText(text => horizontal[text.horizontal] | vertical[text.vertical], flags => ({
        horizontal: Math.max(0, horizontal.findIndex(flag => flags & flag)),
        vertical: Math.max(0, vertical.findIndex(flag => flags & flag)),
    })),
    tile: {get: tileOf, set: setTile},
    tileFlippedHorizontally: flip(8),
    tileFlippedVertically: flip(4),
    layer: object => object.owner ? wrapLayer(object.owner) : null,
    map: object => mapOf(object)?.wrapper ?? null,
    selected: {get: () => false, set() {}},
});
