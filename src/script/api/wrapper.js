// What every class of the API is made of: a hidden record, and a table of the members that show it.

export const native = import.meta.native;

/** The first constructor argument when the second is an existing record. Scripts cannot name it. */
export const ADOPT = Symbol();

export class Wrapper {
    #record;

    constructor(record) {
        this.#record = record;
        record.wrapper = this;
    }

    static recordOf = wrapper => wrapper.#record;
}

export const recordOf = Wrapper.recordOf;
delete Wrapper.recordOf;

/** A record has one wrapper, so scripts can compare with `===`. */
export const wrap = (Class, record) => record ? record.wrapper ?? new Class(ADOPT, record) : null;

/** Classes that lower modules instantiate or test for, by name. Each class's own module registers it. */
export const classes = {};

export function fail(message) {
    throw new Error(message);
}

export const needsEditor = what => function() {
    fail(`${what} needs Tiled's editor, which is not available here`);
};

/** The record of an argument that must be of that class. */
export const argument = (Class, value) => value instanceof Class ? recordOf(value) : fail('Invalid argument');

export function checkIndex(index, count) {
    index |= 0;
    return index >= 0 && index < count ? index : fail('Index out of range');
}

export function removeItem(list, item) {
    const index = list.indexOf(item);
    return index >= 0 && list.splice(index, 1).length > 0;
}

/** The map or tileset that a record is part of, or null. Each record names its `owner`. */
export function assetOf(record) {
    while (record.owner)
        record = record.owner;
    return record.layout || record.wang_sets ? record : null;
}

export function isReadOnly(record) {
    const asset = assetOf(record);
    return asset !== null && !asset.editable;
}

/** The record of a wrapper that is about to be changed. */
export function edit(wrapper) {
    const record = recordOf(wrapper);
    return isReadOnly(record) ? fail('Asset is read-only') : record;
}

// A type turns a stored value into a script's (`show`, if they differ) and back (`store`).
export const string = {store: value => String(value ?? '')};
export const integer = {store: value => value | 0};
export const count = {store: value => (value | 0) >= 0 ? value | 0 : fail('Invalid value (negative)')};
export const boolean = {store: Boolean};
export const real = {store: value => Number.isFinite(+value) ? +value : fail('Invalid number')};

/** Stored as a position in `values`. */
export const oneOf = (...values) => ({
    show: index => values[index],
    store: value => values.includes(+value) ? values.indexOf(+value) : fail('Invalid enumeration value'),
});
export const below = count => oneOf(...Array(count).keys());

/** Spelt out, as a loop over the steps would cost more than the rest of a read. */
const reader = ([a, b, c, d], depth) => [r => r, r => r[a], r => r[a][b], r => r[a][b][c], r => r[a][b][c][d]][depth];

/** A member that shows the part of the record at a dotted path. `changed(record)` follows each assignment. */
export function field(path, {show, store, writesBack}, changed) {
    const steps = path.split('.');
    const [read, holder, key] = [reader(steps, steps.length), reader(steps, steps.length - 1), steps.at(-1)];
    return {
        get: show ? record => show(read(record)) : read,
        set(record, value) {
            holder(record)[key] = store(value);
            changed?.(record);
        },
        writesBack,
    };
}

/** A member that cannot be assigned to. */
export const fixed = (path, type = {}) => field(path, type).get;

function accessor(name, member) {
    const {get, set, writesBack} = typeof member === 'function' ? {get: member} : member;
    const descriptor = {
        get() { return get(recordOf(this)); },
        set(value) {
            if (!set)
                throw new TypeError(`Cannot assign to read-only property "${name}"`);
            set(edit(this), value);
        },
        enumerable: true,
        configurable: true,
    };
    // As in Qt, `layer.offset.x = 1` changes the layer.
    if (writesBack)
        descriptor.get = function() {
            const assign = (value, key, part) => {
                value[key] = part;
                set(edit(this), value);
                return true;
            };
            return new Proxy(get(recordOf(this)), {set: assign});
        };
    return descriptor;
}

/** A member is a `field`, a `{get, set}` pair on the record, or a function of the record if it is read-only. */
export function members(Class, table) {
    for (const name in table)
        Object.defineProperty(Class.prototype, name, accessor(name, table[name]));
}

/** Numbers space-separated names in order. */
export const numbered = (names, first = 0) => Object.fromEntries(names.split(' ').map((name, i) => [name, first + i]));

/** Qt puts constants on instances as well as on the class. */
export function constants(Class, ...tables) {
    for (const [name, value] of tables.flatMap(Object.entries))
        for (const holder of [Class, Class.prototype])
            Object.defineProperty(holder, name, {value, writable: true, enumerable: holder === Class});
}

/** Nothing emits a signal without the editor, but extensions connect to them as they load. */
export const signal = Object.freeze({connect() {}, disconnect() {}});
