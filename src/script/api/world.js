// Worlds, which scripts can load and read.

import {wholePoint, wholeRect, wholeSize} from './values.js';
import {Wrapper, members, native, recordOf} from './wrapper.js';

const showEntry = ({path, area}) => ({fileName: path, rect: wholeRect.show(area)});
const overlaps = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export class World extends Wrapper {
    allMaps() { return recordOf(this).maps.map(showEntry); }
    mapsInRect(rect) { return this.allMaps().filter(entry => overlaps(entry.rect, rect)); }
    containsMap(map) { return recordOf(this).maps.some(({path}) => path === native.absolutePath(map.fileName ?? map)); }
}

members(World, {
    fileName: world => world.path,
    maps: world => world.maps.filter(entry => !entry.from_pattern).map(showEntry),
    patterns: world => world.patterns.map(({expression, multiplier, offset, map_size}) => ({
        regExp: expression, multiplierX: multiplier.x, multiplierY: multiplier.y,
        offset: wholePoint.show(offset), mapSize: wholeSize.show(map_size),
    })),
});

/** By absolute path. */
export const loadedWorlds = new Map();
