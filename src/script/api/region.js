// Sets of cells, and the shapes that make them.

import {IntRect, Point, spreadPoint, wholePoint, wholeRect} from './values.js';

const ascending = (a, b) => a - b;

/** The x at which each run of a row starts and stops, where `keep(inA, inB)` holds. */
function runsOf(rects, keep) {
    const steps = rects.flatMap(([rect, side]) => [[rect.x, side, 1], [rect.x + rect.width, side, -1]]);
    steps.sort((a, b) => a[0] - b[0]);
    const depth = [0, 0];
    const edges = [];
    steps.forEach(([x, side, change], i) => {
        depth[side] += change;
        if (steps[i + 1]?.[0] !== x && keep(depth[0] > 0, depth[1] > 0) !== (edges.length % 2 === 1))
            edges.push(x);
    });
    return edges;
}

/** Qt's form of a region: horizontal bands from the top, each as tall as it can be, in runs from the left. */
function combine(first, second, keep) {
    const waiting = [first, second].flatMap((rects, side) => rects.map(rect => [rect, side]))
                        .filter(([rect]) => rect.width > 0 && rect.height > 0).sort((a, b) => b[0].y - a[0].y);
    const levels = [...new Set(waiting.flatMap(([rect]) => [rect.y, rect.y + rect.height]))].sort(ascending);
    const result = [];
    let [crossing, band, shape] = [[], [], ''];
    for (let i = 0; i + 1 < levels.length; ++i) {
        const y = levels[i];
        crossing = crossing.filter(([rect]) => rect.y + rect.height > y);
        while (waiting.at(-1)?.[0].y === y)
            crossing.push(waiting.pop());
        const edges = runsOf(crossing, keep);
        if (edges.join() !== shape) {
            [band, shape] = [[], edges.join()];
            for (let k = 0; k < edges.length; k += 2)
                band.push({x: edges[k], y, width: edges[k + 1] - edges[k], height: 0});
            band.forEach(rect => result.push(rect));
        }
        band.forEach(rect => rect.height += levels[i + 1] - y);
    }
    return result;
}

const touches = (a, b) => a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

export const rectsOf = shape => (shape instanceof Region ? shape.rects : [shape]).map(wholeRect.store);

export class Region {
    #rects;

    constructor(rects = []) {
        this.#rects = combine(rects, [], inside => inside);
    }

    get rects() { return this.#rects.map(wholeRect.show); }
    get boundingRect() {
        const rects = this.rects;
        if (rects.length === 0)
            return new IntRect(0, 0, 0, 0);
        const left = rects.reduce((x, rect) => Math.min(x, rect.x), Infinity);
        const right = rects.reduce((x, rect) => Math.max(x, rect.x + rect.width), -Infinity);
        return new IntRect(left, rects[0].y, right - left, rects.at(-1).bottom + 1 - rects[0].y);
    }

    toString() { return 'Region(...)'; }
    contains(...place) {
        const [x, y] = spreadPoint(place);
        return this.#rects.some(r => x >= r.x && x < r.x + r.width && y >= r.y && y < r.y + r.height);
    }
    add(shape) { this.#rects = combine(this.#rects, rectsOf(shape), (a, b) => a || b); }
    subtract(shape) { this.#rects = combine(this.#rects, rectsOf(shape), (a, b) => a && !b); }
    intersect(shape) { this.#rects = combine(this.#rects, rectsOf(shape), (a, b) => a && b); }

    contiguousRegions() {
        const left = new Set(this.#rects);
        const regions = [];
        for (const start of left) {
            const found = [start];
            left.delete(start);
            for (const rect of found)
                for (const other of left)
                    if (other.y > rect.y + rect.height)
                        break;
                    else if (touches(rect, other) && left.delete(other))
                        found.push(other);
            regions.push(new Region(found));
        }
        return regions;
    }
}

function ellipseRegion(...corners) {
    const [x0, y0, x1, y1] = corners;
    const box = wholeRect.store(corners.length === 1 ? x0 : {
        x: Math.min(x0, x1), y: Math.min(y0, y1), width: Math.abs(x1 - x0) + 1, height: Math.abs(y1 - y0) + 1,
    });
    const rows = [];
    for (let row = 0; row < box.height; ++row) {
        const halfChord = Math.sqrt(1 - ((2 * row + 1) / box.height - 1) ** 2) * box.width / 2;
        const inset = Math.min(Math.round(box.width / 2 - halfChord), (box.width - 1) >> 1);
        rows.push({x: box.x + inset, y: box.y + row, width: box.width - 2 * inset, height: 1});
    }
    return new Region(rows);
}

export const Geometry = {
    ellipseRegion,

    /** Bresenham's line. */
    pointsOnLine(from, to, manhattan = false) {
        const [at, end] = [wholePoint.store(from), wholePoint.store(to)];
        const span = axis => Math.abs(end[axis] - at[axis]);
        const [long, short] = span('y') > span('x') ? ['y', 'x'] : ['x', 'y'];
        const [steps, rise] = [span(long), span(short)];
        const points = [wholePoint.show(at)];
        for (let error = steps >> 1; at[long] !== end[long]; points.push(wholePoint.show(at))) {
            if ((error -= rise) < 0) {
                error += steps;
                at[short] += Math.sign(end[short] - at[short]);
                if (manhattan)
                    points.push(wholePoint.show(at));
            }
            at[long] += Math.sign(end[long] - at[long]);
        }
        return points;
    },

    /** The cells of the filled ellipse that have a side on the outside. */
    pointsOnEllipse({x, y}, radiusX, radiusY) {
        const outline = ellipseRegion(x - radiusX, y - radiusY, x + radiusX, y + radiusY);
        const inner = new Region(outline.rects);
        for (const [dx, dy] of [[1, 0], [-1, 0], [0, 1], [0, -1]])
            inner.intersect(new Region(outline.rects.map(rect => ({...rect, x: rect.x + dx, y: rect.y + dy}))));
        outline.subtract(inner);
        return outline.rects.flatMap(rect => Array.from({length: rect.width * rect.height},
            (_, i) => new Point(rect.x + i % rect.width, rect.y + Math.floor(i / rect.width))));
    },
};
