// Painting with Wang sets.

import {TileLayer, cellReader, writeCell} from './tile_layer.js';
import {spreadPoint} from './values.js';
import {WangIndex, indexOf} from './wang.js';
import {assetOf, checkIndex, classes, edit, fail, native, recordOf} from './wrapper.js';

class TileLayerWangEdit {
    correctionsEnabled = false;
    erasingEnabled = true;
    mergeable = false;
    #strokes = [];
    #target;
    #wangSet;

    constructor(target, wangSet) {
        this.#target = target;
        this.#wangSet = wangSet;
    }

    get target() { return this.#target; }
    get wangSet() { return this.#wangSet; }

    setWangIndex(...values) { this.#stroke(false, ...spreadPoint(values)); }
    setCorner(...values) {
        const [x, y, color] = spreadPoint(values);
        this.#stroke(true, x, y, WangIndex.TopLeft, color);
    }
    setEdge(...values) {
        const [x, y, index, color] = spreadPoint(values);
        this.#stroke(true, x, y, index % 2 === 0 ? index : fail('Invalid edge index'), color);
    }
    apply() { this.#paint(edit(this.#target)); }
    generate() {
        const layer = new TileLayer();
        this.#paint(recordOf(layer));
        return layer;
    }

    #stroke(shared, x, y, index, color) {
        const terrain = checkIndex(color, this.#wangSet.colorCount + 1);
        this.#strokes.push({cell: {x, y}, wang_index: checkIndex(index, 8), terrain, shared});
    }

    #paint(into) {
        const [layer, set] = [recordOf(this.#target), recordOf(this.#wangSet)];
        const {layout} = assetOf(layer) ?? fail('The layer is not part of a map');
        const options = {corrections: this.correctionsEnabled, erasing: this.erasingEnabled};
        const {map, changed} = native.paintTerrain({layout, layers: [layer]}, set.owner, indexOf(set), this.#strokes.splice(0), options);
        const painted = cellReader(map.layers[0]);
        for (let y = changed.y; y < changed.y + changed.height; ++y)
            for (let x = changed.x; x < changed.x + changed.width; ++x)
                writeCell(into, x, y, ...painted(x, y));
    }
}

classes.TileLayerWangEdit = TileLayerWangEdit;
