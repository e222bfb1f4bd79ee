// Custom properties, and the base class of everything that has them.

import {Color, FilePath, ObjectRef, color, url} from './values.js';
import {Wrapper, assetOf, fail, field, isReadOnly, members, native, needsEditor, recordOf, signal, string} from './wrapper.js';

export const project = native.project();

/** The alternatives of the model's `Value::Data`. */
const [STRING, INT, FLOAT, BOOL, COLOR, FILE, OBJECT, CLASS, LIST] = Array(9).keys();

/** The model's `ClassUse`. */
export const Use = {Property: 1, Map: 2, Layer: 4, Object: 8, Tile: 16, Tileset: 32, WangSet: 128, Project: 256};

/** Subclasses say what they inherit, and objects how they are found, under keys that scripts cannot name. */
export const INHERITED = Symbol(), FIND_OBJECT = Symbol();

const stored = (index, value, custom_type = '') => ({data: {index, value}, custom_type});
const named = name => type => type.name === name;

export const findType = name => project.enums.find(named(name)) ?? project.classes.find(named(name));
export const classMembers = (name, use) => project.classes.find(type => type.name === name && type.uses & use)?.members;

export function mapValues(source, convert) {
    const result = Object.create(null);
    for (const name of Object.keys(source).sort())
        if (source[name] !== undefined)
            result[name] = convert(source[name], name);
    return result;
}

function enumNumber(type, value) {
    if (typeof value !== 'string')
        return value | 0;
    const indexes = (type.flags ? value.split(',').filter(Boolean) : [value]).map(name => type.values.indexOf(name));
    if (indexes.includes(-1))
        return value;
    return type.flags ? indexes.reduce((mask, index) => mask | 1 << index, 0) : indexes[0];
}

export function enumName(type, number) {
    return type.flags ? type.values.filter((_, i) => number >> i & 1).join(',') : type.values[number];
}

export class PropertyValue {
    constructor(type, value) {
        Object.assign(this, {value: type.values ? enumNumber(type, value) : value, typeId: type.id, typeName: type.name});
    }
}

/** `owner` is the record that object references are looked up from, if any. */
export function showValue({data: {index, value}, custom_type}, owner) {
    let shown = value;
    if (index === COLOR)
        shown = color.show(value);
    else if (index === FILE)
        shown = new FilePath(value.path);
    else if (index === OBJECT)
        shown = (value !== 0 && owner && findObject(owner, value)) || new ObjectRef(value);
    else if (index === CLASS)
        shown = showProperties(value, owner);
    else if (index === LIST)
        shown = value.map(item => showValue(item, owner));
    const type = custom_type && findType(custom_type);
    return type ? new PropertyValue(type, shown) : shown;
}

export const showProperties = (properties, owner) => ({...mapValues(properties, value => showValue(value, owner))});

function findObject(record, id) {
    for (; record; record = record.owner)
        if (record[FIND_OBJECT])
            return record[FIND_OBJECT](id);
}

function storeTyped(type, value) {
    if (!type.values)
        return stored(CLASS, mapValues(value ?? {}, (member, name) => storeValue(member, type.members[name])), type.name);
    const number = enumNumber(type, value);
    const text = typeof number === 'string' ? number : type.storage === 0 ? enumName(type, number) : undefined;
    return text === undefined ? stored(INT, number, type.name) : stored(STRING, text, type.name);
}

/** The type follows the value; or `like`, the default of the class member that it is for. */
export function storeValue(value, like) {
    const type = findType(value instanceof PropertyValue ? value.typeName : like?.custom_type);
    if (type)
        return storeTyped(type, value instanceof PropertyValue ? value.value : value);
    if (typeof value === 'number')
        return stored(native.isInt32(value) && like?.data.index !== FLOAT ? INT : FLOAT, value);
    if (typeof value === 'boolean')
        return stored(BOOL, value);
    if (typeof value !== 'object' || value === null)
        return stored(STRING, String(value ?? ''));
    if (value instanceof Color)
        return stored(COLOR, color.store(value));
    if (value instanceof FilePath)
        return stored(FILE, {path: url.store(value.url)});
    if (value instanceof ObjectRef || (value instanceof Wrapper && 'shape' in value))
        return stored(OBJECT, value.id);
    if (Array.isArray(value))
        return stored(LIST, value.map(item => storeValue(item)));
    return stored(CLASS, mapValues(value, member => storeValue(member)));
}

/** `holder` with the member at `path` set. Stored values may be shared, so they are never changed in place. */
function withMember(holder, [name, ...rest], value) {
    if (holder?.data.index !== CLASS)
        fail('Only a class value has members');
    const current = holder.data.value[name] ?? findType(holder.custom_type)?.members?.[name];
    const member = rest.length ? withMember(current, rest, value) : storeValue(value, current);
    return stored(CLASS, Object.assign(Object.create(null), holder.data.value, {[name]: member}), holder.custom_type);
}

function resolved(wrapper) {
    return Object.assign(Object.create(null), ...wrapper[INHERITED](), recordOf(wrapper).properties);
}

/** As in Tiled, properties can be set even where the asset is read-only. */
export class TiledObject extends Wrapper {
    property(name) {
        const record = recordOf(this);
        return record.properties[name] && showValue(record.properties[name], record);
    }
    properties() { return showProperties(recordOf(this).properties, recordOf(this)); }
    resolvedProperty(name) {
        const value = resolved(this)[name];
        return value && showValue(value, recordOf(this));
    }
    resolvedProperties() { return showProperties(resolved(this), recordOf(this)); }

    setProperty(nameOrPath, value) {
        const [name, ...path] = [nameOrPath].flat();
        if (value === undefined && path.length === 0)
            return this.removeProperty(name);
        recordOf(this).properties[name] = path.length ? withMember(resolved(this)[name], path, value) : storeValue(value);
    }
    setFloatProperty(name, value) { recordOf(this).properties[name] = stored(FLOAT, native.asFloat(value)); }
    setColorProperty(name, r, g, b, a = 255) {
        this.setProperty(name, g === undefined ? color.show(color.store(r)) : color.show({r, g, b, a}));
    }
    setProperties(values) { recordOf(this).properties = mapValues(values, value => storeValue(value)); }
    removeProperty(name) { delete recordOf(this).properties[name]; }
}

members(TiledObject, {
    asset: record => assetOf(record)?.wrapper ?? null,
    readOnly: isReadOnly,
    className: field('class_name', string),
});

export const AssetType = {TileMap: 1, Tileset: 2, Project: 3, World: 4};

export class Asset extends TiledObject {
    get isTileMap() { return this.assetType === AssetType.TileMap; }
    get isTileset() { return this.assetType === AssetType.Tileset; }
    macro(text, work) { return work(); }
}

members(Asset, {fileName: record => record.path, modified: () => false, modifiedChanged: () => signal});
for (const name of ['save', 'undo', 'redo'])
    Asset.prototype[name] = needsEditor(`Asset.${name}`);
