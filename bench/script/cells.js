// An exporter of the usual kind: each tile layer as rows of tile ids, with the flips of those that have any.
function writeLayers(parent, map, file) {
    for (let i = 0; i < parent.layerCount; ++i) {
        const layer = parent.layerAt(i);
        if (layer.isGroupLayer)
            writeLayers(layer, map, file);
        if (!layer.isTileLayer)
            continue;
        file.writeLine(`[${layer.name}]`);
        for (let y = 0; y < layer.height; ++y) {
            const row = [];
            for (let x = 0; x < layer.width; ++x) {
                const cell = layer.cellAt(x, y);
                row.push(cell.flippedHorizontally || cell.flippedVertically ? `${cell.tileId}:${layer.flagsAt(x, y)}` : cell.tileId);
            }
            file.writeLine(row.join(','));
        }
    }
}

tiled.registerMapFormat('cells', {
    name: 'Rows of cells',
    extension: 'cells',
    write(map, path) {
        const file = new TextFile(path, TextFile.WriteOnly);
        writeLayers(map, map, file);
        file.commit();
    },
});
