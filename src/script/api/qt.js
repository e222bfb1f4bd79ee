// The `Qt` object.

import {computeMd5} from './md5.js';
import {Color, Point, Rect, Size, color, url} from './values.js';
import {fail, native} from './wrapper.js';

const monthNames = 'January February March April May June July August September October November December'.split(' ');
const dayNames = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const pad = (number, length) => String(number).padStart(length, '0');
const datePatterns = ['yyyy', 'yy', 'M{1,4}', 'd{1,4}'];
const timePatterns = ['hh?', 'HH?', 'mm?', 'ss?', 'zzz', 'z', 'AP?', 'ap?'];

/** Replaces the `patterns` of Qt's date formats. Text in single quotes is literal. Names are in English. */
function formatWith(patterns, value, format) {
    const date = new Date(value);
    const hasMeridiem = /a/i.test(format.replace(/'[^']*'/g, ''));
    const numberOrName = (number, name, length) => length <= 2 ? pad(number, length) : name.slice(0, length === 3 ? 3 : undefined);
    return format.replace(new RegExp(["'[^']*'", ...patterns].join('|'), 'g'), token => {
        const {length} = token;
        switch (token[0]) {
        case 'y': return pad(date.getFullYear(), 4).slice(-length);
        case 'M': return numberOrName(date.getMonth() + 1, monthNames[date.getMonth()], length);
        case 'd': return numberOrName(date.getDate(), dayNames[date.getDay()], length);
        case 'h': return pad(hasMeridiem ? date.getHours() % 12 || 12 : date.getHours(), length);
        case 'H': return pad(date.getHours(), length);
        case 'm': return pad(date.getMinutes(), length);
        case 's': return pad(date.getSeconds(), length);
        case 'z': return length === 3 ? pad(date.getMilliseconds(), 3) : pad(date.getMilliseconds(), 3).replace(/0{1,2}$/, '');
        case 'A': return date.getHours() < 12 ? 'AM' : 'PM';
        case 'a': return date.getHours() < 12 ? 'am' : 'pm';
        default: return length === 2 ? "'" : token.slice(1, -1);
        }
    });
}

/** A format that is not a string, such as `Qt.ISODate`, gives ISO 8601. */
const makeFormatter = (patterns, isoFormat) => (value, format) =>
    formatWith(patterns, value, typeof format === 'string' ? format : isoFormat);

const toColor = value => color.show(color.store(value) ?? fail('Invalid color name'));

function makeHsvColor(hue, saturation, value, alpha) {
    const getChannel = offset => {
        const sector = (offset + hue * 6) % 6;
        return value * (1 - saturation * Math.max(0, Math.min(sector, 4 - sector, 1)));
    };
    return new Color(getChannel(5), getChannel(3), getChannel(1), alpha);
}

function makeHslColor(hue, saturation, lightness, alpha) {
    const value = lightness + saturation * Math.min(lightness, 1 - lightness);
    return makeHsvColor(hue, value && 2 * (1 - lightness / value), value, alpha);
}

/** Multiplies the HSV value by `factor`. As in Qt, any excess over 1 is taken from the saturation. */
function scaleValue(input, factor) {
    const {r, g, b, a} = toColor(input);
    const [max, min] = [Math.max(r, g, b), Math.min(r, g, b)];
    const value = Math.min(max * factor, 1);
    const saturation = max && Math.max(0, 1 - min / max - (max * factor - value));
    const scale = channel => value * (1 - saturation * (max > min ? (max - channel) / (max - min) : 0));
    return new Color(scale(r), scale(g), scale(b), a);
}

function tintColor(baseInput, tintInput) {
    const [base, tint] = [toColor(baseInput), toColor(tintInput)];
    const mix = name => tint[name] * tint.a + base[name] * (1 - tint.a);
    return new Color(mix('r'), mix('g'), mix('b'), tint.a + base.a * (1 - tint.a));
}

class Vector2d extends Point {
    plus(other) { return new Vector2d(this.x + other.x, this.y + other.y); }
    minus(other) { return new Vector2d(this.x - other.x, this.y - other.y); }
    times(other) { return new Vector2d(this.x * (other.x ?? other), this.y * (other.y ?? other)); }
    dotProduct(other) { return this.x * other.x + this.y * other.y; }
    length() { return Math.hypot(this.x, this.y); }
    normalized() { return this.times(1 / (this.length() || 1)); }
    toString() { return `QVector2D(${this.x}, ${this.y})`; }
}

/** Resolves `path` against the directory of the script that is being loaded, or else the working directory. */
function resolveFromScript(path) {
    const isRelative = !native.isAbsolutePath(path) && !/^[a-z][a-z0-9+.-]+:/i.test(path);
    return url.store(isRelative ? (globalThis.__filename ?? '').replace(/[^/]*$/, '') + path : path);
}

function include(path) {
    const includer = globalThis.__filename;
    try {
        native.runScript(resolveFromScript(String(path)));
    } finally {
        globalThis.__filename = includer;
    }
    return {status: 0, OK: 0};
}

export const Qt = {
    point: (x, y) => new Point(+x, +y),
    size: (width, height) => new Size(+width, +height),
    rect: (x, y, width, height) => new Rect(+x, +y, +width, +height),
    rgba: (r, g, b, a) => new Color(r, g, b, a),
    hsla: makeHslColor,
    hsva: makeHsvColor,
    color: toColor,
    colorEqual: (a, b) => String(toColor(a)) === String(toColor(b)),
    alpha: (input, alpha) => Object.assign(toColor(input), {a: alpha}),
    lighter: (input, factor = 1.5) => scaleValue(input, factor),
    darker: (input, factor = 2) => scaleValue(input, 1 / factor),
    tint: tintColor,
    vector2d: (x, y) => new Vector2d(+x, +y),
    formatDate: makeFormatter(datePatterns, 'yyyy-MM-dd'),
    formatTime: makeFormatter(timePatterns, 'HH:mm:ss'),
    formatDateTime: makeFormatter([...datePatterns, ...timePatterns], "yyyy-MM-dd'T'HH:mm:ss"),
    ISODate: 1,
    locale: () => ({
        name: 'C', decimalPoint: '.', groupSeparator: ',', amText: 'AM', pmText: 'PM',
        monthName: index => monthNames[index], dayName: index => dayNames[index],
    }),
    platform: {os: native.platform().replace('macos', 'osx')},
    resolvedUrl: path => url.show(resolveFromScript(String(path))),
    include,
    md5: text => computeMd5(new Uint8Array(native.decodeBase64(native.encodeBase64(String(text))))),
    btoa: text => native.encodeBase64(String(text)),
    atob: text => native.utf8(native.decodeBase64(String(text))),
    AlignLeft: 1, AlignRight: 2, AlignHCenter: 4, AlignJustify: 8,
    AlignTop: 32, AlignBottom: 64, AlignVCenter: 128, AlignCenter: 132,
    Horizontal: 1, Vertical: 2, Unchecked: 0, PartiallyChecked: 1, Checked: 2,
    IgnoreAspectRatio: 0, KeepAspectRatio: 1, KeepAspectRatioByExpanding: 2, FastTransformation: 0, SmoothTransformation: 1,
    NoButton: 0, LeftButton: 1, RightButton: 2, MiddleButton: 4,
    NoModifier: 0, ShiftModifier: 1 << 25, ControlModifier: 1 << 26, AltModifier: 1 << 27, MetaModifier: 1 << 28,
};
