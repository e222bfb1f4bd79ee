// Qt's value types.

import {count, fail, integer, native, real} from './wrapper.js';

export class Point {
    constructor(x, y) {
        this.x = x;
        this.y = y;
    }
    toString() { return `QPointF(${this.x}, ${this.y})`; }
}

export class Size {
    constructor(width, height) {
        this.width = width;
        this.height = height;
    }
    toString() { return `QSizeF(${this.width}, ${this.height})`; }
}

export class Rect {
    constructor(x, y, width, height) {
        this.x = x;
        this.y = y;
        this.width = width;
        this.height = height;
    }
    get left() { return this.x; }
    get right() { return this.x + this.width; }
    get top() { return this.y; }
    get bottom() { return this.y + this.height; }
    toString() { return `QRectF(${this.x}, ${this.y}, ${this.width}, ${this.height})`; }
}

class IntPoint extends Point {
    toString() { return `QPoint(${this.x}, ${this.y})`; }
}

class IntSize extends Size {
    toString() { return `QSize(${this.width}, ${this.height})`; }
}

/** A rectangle of integers, whose `right` and `bottom` are its last column and row. */
export class IntRect extends Rect {
    get right() { return this.x + this.width - 1; }
    get bottom() { return this.y + this.height - 1; }
    toString() { return `QRect(${this.x}, ${this.y}, ${this.width}, ${this.height})`; }
}

const rounded = {store: value => integer.store(Math.round(value))};

const compound = (Class, keys, part) => ({
    show: stored => new Class(...keys.map(key => stored[key])),
    store: value => Object.fromEntries(keys.map(key => [key, part.store(value[key])])),
    writesBack: true,
});

export const point = compound(Point, ['x', 'y'], real);
export const wholePoint = compound(IntPoint, ['x', 'y'], rounded);
export const size = compound(Size, ['width', 'height'], real);
export const wholeSize = compound(IntSize, ['width', 'height'], {store: value => count.store(Math.round(value))});
export const wholeRect = compound(IntRect, ['x', 'y', 'width', 'height'], rounded);

/** Lets a method take `(point, ...)` in place of `(x, y, ...)`. */
export const spreadPoint = values => typeof values[0] === 'object' ? [values[0].x, values[0].y, ...values.slice(1)] : values;

const channel = share => Math.round(Math.min(Math.max(+share || 0, 0), 1) * 255);

/** Its components run from 0 to 1. A colour that is not set shows as black. */
export class Color {
    constructor(r, g, b, a = 1, valid = true) {
        this.r = r;
        this.g = g;
        this.b = b;
        this.a = a;
        this.valid = valid;
    }
    toString() {
        const digits = [this.a, this.r, this.g, this.b].map(share => channel(share).toString(16).padStart(2, '0'));
        return '#' + digits.slice(digits[0] === 'ff' ? 1 : 0).join('');
    }
    toJSON() { return this.toString(); }
}

export const color = {
    show: c => c ? new Color(c.r / 255, c.g / 255, c.b / 255, c.a / 255) : new Color(0, 0, 0, 1, false),
    store(value) {
        if (!(value instanceof Color))
            return value ? native.parseColor(value) : null;
        return value.valid ? {r: channel(value.r), g: channel(value.g), b: channel(value.b), a: channel(value.a)} : null;
    },
};

const isUrl = text => /^[a-z][a-z0-9+.-]+:/i.test(text) && !text.startsWith('ext:');

export const url = {
    show(path) {
        if (path.startsWith(':/'))
            return 'qrc' + path;
        return path === '' || isUrl(path) ? path : `file://${path.startsWith('/') ? '' : '/'}${path.replace(/[%#?]/g, encodeURIComponent)}`;
    },
    store(value) {
        const text = String(value ?? '');
        if (text.startsWith('file:'))
            return text.replace(/^file:(\/\/)?(\/(?=[a-z]:))?/i, '').replace(/(%[0-9a-f]{2})+/gi, decodeURIComponent);
        return isUrl(text) ? text.replace(/^qrc:/, ':') : native.absolutePath(text);
    },
};

export class FilePath {
    constructor(path) {
        this.url = url.show(path);
    }
    get localFile() { return this.url.startsWith('file:') ? url.store(this.url) : ''; }
    set localFile(path) { this.url = url.show(url.store(path)); }
    toString() { return this.url; }
}

export class ObjectRef {
    constructor(id) {
        this.id = id | 0;
    }
    toString() { return `Tiled::ObjectRef(${this.id})`; }
}

/** What a native function takes as bytes: an ArrayBuffer, or a string for its UTF-8. */
export function bytes(data) {
    if (ArrayBuffer.isView(data))
        return data.buffer.slice(data.byteOffset, data.byteOffset + data.byteLength);
    return typeof data === 'string' || data instanceof ArrayBuffer ? data : fail('Expected a string or an ArrayBuffer');
}

/** Scripts number the four flips in the opposite order to the model. This table converts either way. */
export const reversedFlips = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];

export const makeCell = (tileId, flags) => ({
    tileId,
    empty: tileId < 0,
    flippedHorizontally: (flags & 1) !== 0,
    flippedVertically: (flags & 2) !== 0,
    flippedAntiDiagonally: (flags & 4) !== 0,
    rotatedHexagonal120: (flags & 8) !== 0,
});
