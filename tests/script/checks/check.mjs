export const scratch = tiled.scriptArguments[0];
const samples = tiled.scriptArguments[1];

export function same(actual, expected) {
    if (JSON.stringify(actual) !== JSON.stringify(expected))
        throw new Error(`${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
}

export function throws(work, message) {
    try {
        work();
    } catch (error) {
        return same(error.message.includes(message) ? message : error.message, message);
    }
    throw new Error(`expected an error with "${message}"`);
}

export const load = name => tiled.mapFormat('tmx').read(`${samples}/${name}`);

/** Saves the map and reads it back. */
export function reloaded(map, format = 'tmx') {
    tiled.mapFormat(format).write(map, `${scratch}/reloaded`);
    return tiled.mapFormat(format).read(`${scratch}/reloaded`);
}

export function emptyMap(width, height, ...layerNames) {
    const map = new TileMap();
    map.setSize(width, height);
    map.setTileSize(16, 16);
    layerNames.forEach(name => map.addLayer(new TileLayer(name)));
    return map;
}

export function put(layer, x, y, tile) {
    const edit = layer.edit();
    edit.setTile(x, y, tile);
    edit.apply();
}
