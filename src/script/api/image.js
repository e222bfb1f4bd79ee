// Images. A pixel is held as 0xAARRGGBB with straight alpha, or as an index into the colour table.

import {bytes, color, url, wholeRect, wholeSize} from './values.js';
import {Wrapper, argument, constants, fail, fixed, members, native, numbered, recordOf} from './wrapper.js';

const Format = {
    Format_Invalid: 0, Format_Indexed8: 3, Format_RGB32: 4, Format_ARGB32: 5, Format_ARGB32_Premultiplied: 6,
    Format_RGB888: 13, Format_RGBX8888: 16, Format_RGBA8888: 17, Format_RGBA8888_Premultiplied: 18, Format_Grayscale8: 24,
};
const [INDEXED, GRAY] = [Format.Format_Indexed8, Format.Format_Grayscale8];
const OPAQUE = 0xff000000;

/** Which byte of a buffer's pixel is alpha, red, green and blue, by format. An opaque format has no alpha. */
const byteOrders = {4: [-1, 2, 1, 0], 5: [3, 2, 1, 0], 6: [3, 2, 1, 0], 13: [-1, 0, 1, 2], 16: [-1, 0, 1, 2],
                    17: [3, 0, 1, 2], 18: [3, 0, 1, 2], 24: [-1, 0, 0, 0]};
const depthOf = format => ({0: 0, [INDEXED]: 8, [GRAY]: 8, 13: 24})[format] ?? 32;
const isPremultiplied = format => format === 6 || format === 18;

const pack = ({a, r, g, b}) => (a << 24 | r << 16 | g << 8 | b) >>> 0;
const unpack = n => ({a: n >>> 24, r: n >> 16 & 255, g: n >> 8 & 255, b: n & 255});
const scaledChannels = ({a, r, g, b}, by) => ({a, r: Math.round(r * by), g: Math.round(g * by), b: Math.round(b * by)});
const packed = value => typeof value === 'number' ? value >>> 0 : pack(color.store(value) ?? {a: 255, r: 0, g: 0, b: 0});

function blank(width, height, format) {
    if (!(width > 0 && height > 0))
        return {size: {width: 0, height: 0}, format: 0, pixels: new Uint32Array(), table: []};
    if (format !== INDEXED && !byteOrders[format])
        fail('Unsupported image format');
    return {size: {width: width | 0, height: height | 0}, format, pixels: new Uint32Array((width | 0) * (height | 0)), table: []};
}

/** From a pixel as Qt would hold it in that format. */
function straight(format, value) {
    if (format === INDEXED || byteOrders[format]?.[0] < 0)
        return format === INDEXED ? value & 255 : value | OPAQUE;
    const alpha = value >>> 24;
    return isPremultiplied(format) && alpha > 0 && alpha < 255 ? pack(scaledChannels(unpack(value), 255 / alpha)) : value;
}

function fromBuffer(buffer, width, height, ...rest) {
    const image = blank(width, height, rest.at(-1));
    const [data, step] = [new Uint8Array(bytes(buffer)), depthOf(image.format) / 8];
    const stride = rest.length > 1 ? rest[0] : (width * step + 3) & ~3;
    image.pixels.forEach((_, i) => {
        const at = Math.floor(i / width) * stride + i % width * step;
        const value = byteOrders[image.format]?.reduce((n, offset) => n << 8 | data[at + offset], 0) ?? data[at];
        image.pixels[i] = straight(image.format, value);
    });
    return image;
}

function fromBitmap(bitmap) {
    const pixels = new Uint32Array(bitmap?.pixels);
    return bitmap ? {size: bitmap.size, format: Format.Format_ARGB32, pixels, table: []} : blank(0, 0);
}

function toBitmap({size, format, pixels, table}) {
    return {size, pixels: (format === INDEXED ? pixels.map(index => table[index]) : pixels).buffer};
}

function imageWith(record) {
    const image = new Image();
    Object.assign(recordOf(image), record);
    return image;
}

export const imageFrom = bitmap => imageWith(fromBitmap(bitmap));

// From and to the model's `ImageRef`.
export const imageOf = ({path, embedded}) => imageFrom(embedded ? native.decodeImage(embedded) : native.loadImage(path));

const reference = (path, size, embedded = null) => ({path, size, declared_size: size, embedded, color_key: null});

export function referenceToFile(source) {
    const path = url.store(source);
    return reference(path, native.loadImage(path)?.size ?? {width: 0, height: 0});
}

/** Without a source the image is embedded. */
export function referenceTo(image, source) {
    const {size} = argument(Image, image);
    return reference(url.store(source), size, source || size.width === 0 ? null : image.saveToData());
}

function indexOf({size: {width, height}}, x, y) {
    return x >= 0 && y >= 0 && x < width && y < height ? (y | 0) * width + (x | 0) : -1;
}

/** A new image whose pixel (x, y) is the old one's at `sourceIndex(x, y)`. */
function rearranged(image, width, height, sourceIndex) {
    const result = {...blank(width, height, image.format || INDEXED), table: [...image.table]};
    for (let y = 0, i = 0; y < result.size.height; ++y)
        for (let x = 0; x < result.size.width; ++x)
            result.pixels[i++] = image.pixels[sourceIndex(x, y)];
    return imageWith(result);
}

export class Image extends Wrapper {
    constructor(first, ...rest) {
        super(typeof first === 'object' ? fromBuffer(first, ...rest) : blank(first, rest[0], rest[1] ?? Format.Format_ARGB32_Premultiplied));
        if (typeof first === 'string')
            this.load(first);
    }

    pixel(x, y) {
        const image = recordOf(this);
        const value = image.pixels[indexOf(image, x, y)] ?? 0;
        if (isPremultiplied(image.format))
            return pack(scaledChannels(unpack(value), (value >>> 24) / 255));
        return image.format === INDEXED ? this.color(value) : value;
    }
    setPixel(x, y, value) {
        const image = recordOf(this);
        image.pixels[indexOf(image, x, y)] = straight(image.format, value);
    }
    pixelColor(x, y) {
        const image = recordOf(this);
        const value = image.pixels[indexOf(image, x, y)];
        return color.show(value === undefined ? null : unpack(image.format === INDEXED ? this.color(value) : value));
    }
    setPixelColor(x, y, value) {
        const image = recordOf(this);
        image.pixels[indexOf(image, x, y)] = this.#held(value);
    }
    fill(value) {
        const image = recordOf(this);
        image.pixels.fill(typeof value === 'number' ? straight(image.format, value) : this.#held(value));
    }

    color(index) { return recordOf(this).table[index] ?? 0; }
    setColor(index, value) { recordOf(this).table[index & 255] = packed(value); }
    colorTable() { return Array.from(recordOf(this).table, value => value ?? 0); }
    setColorTable(colors) { recordOf(this).table = Array.from(colors, packed); }

    load(path) { return this.#become(native.loadImage(path)); }
    loadFromData(buffer) { return this.#become(native.decodeImage(bytes(buffer))); }
    save(path, fileFormat) { return native.saveImage(toBitmap(recordOf(this)), path, fileFormat ? `.${fileFormat}` : path); }
    saveToData(fileFormat = 'PNG') { return native.encodeImage(toBitmap(recordOf(this)), `.${fileFormat}`); }

    copy(...area) {
        const image = recordOf(this);
        const [x, y, width, height] = area;
        const box = wholeRect.store(area.length > 1 ? {x, y, width, height} : x ?? {x: 0, y: 0, ...image.size});
        return rearranged(image, box.width, box.height, (i, j) => indexOf(image, box.x + i, box.y + j));
    }
    mirrored(horizontally, vertically) {
        const {width, height} = recordOf(this).size;
        return rearranged(recordOf(this), width, height,
                          (x, y) => (vertically ? height - 1 - y : y) * width + (horizontally ? width - 1 - x : x));
    }
    scaled(width, height, aspect = Image.IgnoreAspectRatio, mode = Image.FastTransformation) {
        const image = recordOf(this);
        const from = image.size;
        if (aspect !== Image.IgnoreAspectRatio) {
            const fitting = Math.trunc(height * from.width / from.height);
            const byHeight = aspect === Image.KeepAspectRatio ? fitting <= width : fitting >= width;
            [width, height] = byHeight ? [fitting, height] : [width, Math.trunc(width * from.height / from.width)];
        }
        if (mode === Image.SmoothTransformation)
            return imageFrom(native.smoothlyScaled(toBitmap(image), {width, height}));
        return rearranged(image, width, height,
                          (x, y) => indexOf(image, (x + 0.5) * from.width / width, (y + 0.5) * from.height / height));
    }

    #held(value) {
        const {format, table} = recordOf(this);
        if (format === INDEXED)
            return Math.max(0, table.indexOf(packed(value)));
        return byteOrders[format]?.[0] < 0 ? packed(value) | OPAQUE : packed(value);
    }
    #become(bitmap) {
        Object.assign(recordOf(this), fromBitmap(bitmap));
        return bitmap !== null;
    }
}

constants(Image, Format, numbered('IgnoreAspectRatio KeepAspectRatio KeepAspectRatioByExpanding'),
          numbered('FastTransformation SmoothTransformation'));
members(Image, {
    width: fixed('size.width'),
    height: fixed('size.height'),
    size: fixed('size', wholeSize),
    format: fixed('format'),
    depth: image => depthOf(image.format),
});
