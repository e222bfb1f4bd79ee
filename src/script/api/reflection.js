// Makes the API's classes behave like Qt's under `Object.keys`, `for...in`, `JSON.stringify` and destructuring.
//
// In Qt, every member is an own enumerable property. Defining them on each instance would dominate the time of an
// exporter, so they are on the prototypes, and are copied to an instance when a script first enumerates it.

const {defineProperty, getOwnPropertyDescriptor, getOwnPropertyNames, getPrototypeOf, hasOwn} = Object;

const reflectedPrototypes = new Set();

/** From the base class to the most derived. */
const listPrototypes = prototype => prototype === Object.prototype ? [] : [...listPrototypes(getPrototypeOf(prototype)), prototype];

const instancesWithOwnMembers = new WeakSet();

function copyMembersTo(value) {
    if (typeof value !== 'object' || value === null || !reflectedPrototypes.has(getPrototypeOf(value)) ||
        reflectedPrototypes.has(value) || instancesWithOwnMembers.has(value) || !Object.isExtensible(value))
        return value;
    instancesWithOwnMembers.add(value);
    const descriptors = new Map();
    for (const prototype of listPrototypes(getPrototypeOf(value)))
        for (const name of getOwnPropertyNames(prototype))
            descriptors.set(name, getOwnPropertyDescriptor(prototype, name));
    for (const [name, descriptor] of descriptors)
        if (descriptor.enumerable && !hasOwn(value, name))
            defineProperty(value, name, descriptor);
    return value;
}

const defineHidden = (holder, name, value) => defineProperty(holder, name, {value, writable: true, configurable: true});

/** A method that is read from an instance stays bound to it. The instance caches the bound method. */
function bindOnAccess(prototype, name, method, enumerable) {
    const defineOwn = (instance, value) => defineProperty(instance, name, {value, enumerable, writable: true, configurable: true});
    defineProperty(prototype, name, {
        get() { return hasOwn(this, 'constructor') ? method : defineOwn(this, method.bind(this))[name]; },
        set(value) { defineOwn(this, value); },
        enumerable,
        configurable: true,
    });
}

/** `hasEnumerableMethods` is true for a QObject, and false for a value type. */
function reflectClass(Class, hasEnumerableMethods) {
    for (const prototype of listPrototypes(Class.prototype).filter(prototype => !reflectedPrototypes.has(prototype))) {
        reflectedPrototypes.add(prototype);
        for (const name of getOwnPropertyNames(prototype)) {
            const {value, get} = getOwnPropertyDescriptor(prototype, name);
            if (get)
                defineProperty(prototype, name, {enumerable: true});
            else if (typeof value === 'function' && name !== 'constructor' && name !== 'toString')
                bindOnAccess(prototype, name, value, hasEnumerableMethods);
        }
        defineHidden(prototype, 'toJSON', function() { return copyMembersTo(this); });
    }
}

export function reflectValueTypes(...Classes) {
    Classes.forEach(Class => reflectClass(Class, false));
}

/** `classByName` is keyed by the C++ class name that an instance converts to, which scripts use to test its type. */
export function reflectObjectTypes(classByName) {
    for (const [name, Class] of Object.entries(classByName)) {
        reflectClass(Class, true);
        defineHidden(Class.prototype, 'toString', () => `Tiled::${name}(0x0)`);
    }
}

/** Adds a `setName` method for each writable member `name`, as Qt's slots do. */
export function addSetterMethods(...Classes) {
    for (const {prototype} of Classes)
        for (const name of getOwnPropertyNames(prototype)) {
            const {set} = getOwnPropertyDescriptor(prototype, name);
            const methodName = `set${name[0].toUpperCase()}${name.slice(1)}`;
            if (set && !(methodName in prototype))
                defineHidden(prototype, methodName, function(value) { set.call(this, value); });
        }
}

const {assign} = Object;
const {hasOwnProperty} = Object.prototype;

for (const name of ['keys', 'values', 'entries', 'getOwnPropertyNames', 'hasOwn']) {
    const original = Object[name];
    defineHidden(Object, name, (value, key) => original(copyMembersTo(value), key));
}
defineHidden(Object, 'assign', (target, ...sources) => assign(target, ...sources.map(copyMembersTo)));
defineHidden(Object.prototype, 'hasOwnProperty', function(name) { return hasOwnProperty.call(copyMembersTo(this), name); });
