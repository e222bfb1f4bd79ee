// Converts between the model's `TileRef` and the script's `Tile`.

import {argument, classes, fail, native, wrap} from './wrapper.js';

export const atlasCount = tileset => tileset.atlas.width * tileset.atlas.height;

/** Null if it does not exist. */
export function findTile(tileset, id) {
    wrap(classes.Tileset, tileset);
    if (!tileset.declared.has(id)) {
        if (!(id >= 0 && id < atlasCount(tileset)))
            return null;
        tileset.declared.set(id, {...native.blankTile(), id, owner: tileset, unlisted: true});
    }
    return tileset.shown[id] = wrap(classes.Tile, tileset.declared.get(id));
}

/** The model's `TileRef` for a tile that a script passes. */
export function referenceToTile(tile) {
    const {owner, id} = argument(classes.Tile, tile);
    return {tileset: owner ?? fail('The tile has been removed from its tileset'), id};
}
