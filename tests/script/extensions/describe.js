// Reads everything in a map or a tileset.

function describeObject(say, object) {
    const shape = ['Rectangle', 'Polygon', 'Polyline', 'Ellipse', 'Text', 'Point'].find(name => MapObject[name] === object.shape);
    say(shape, pick(object, 'id name type x y pos width height size rotation visible polygon tile tileFlippedHorizontally tileFlippedVertically'));
    say(object.layer.name, object.properties(), object.resolvedProperties());
    if (shape === 'Text')
        say(pick(object, 'text textAlignment wordWrap textColor'), pick(object.font, 'family pixelSize bold italic underline strikeOut kerning'));
}

function describeCells(say, layer) {
    const box = layer.region().boundingRect;
    say(pick(layer, 'width height size'), pick(box, 'x y width height'));
    for (let y = box.y; y < box.y + box.height; ++y) {
        const row = [];
        for (let x = box.x; x < box.x + box.width; ++x) {
            const tile = layer.tileAt(x, y);
            row.push(tile ? `${tile.tileset.name[0]}${tile.id}/${layer.flagsAt(x, y)}` : '.');
        }
        say(row.join(''));
    }
    say(pick(layer.cellAt(box.x, box.y), 'tileId empty flippedHorizontally flippedVertically flippedAntiDiagonally rotatedHexagonal120'));
}

function describeLayer(say, layer) {
    say(pick(layer, 'id name opacity visible locked offset parallaxFactor isTileLayer isObjectLayer isImageLayer isGroupLayer readOnly'));
    say(layer.parentLayer && layer.parentLayer.name, layer.asset.isTileMap, layer.properties());
    if (layer.isTileLayer)
        describeCells(say, layer);
    if (layer.isImageLayer)
        say(FileInfo.fileName(String(layer.imageSource)), layer.transparentColor);
    if (layer.isObjectLayer)
        layer.objects.forEach((object, i) => layer.objectAt(i) === object && describeObject(say, object));
    for (let i = 0; layer.isGroupLayer && i < layer.layerCount; ++i)
        describeLayer(say, layer.layerAt(i));
}

function describeTileset(say, tileset) {
    say(FileInfo.fileName(tileset.image), tileset.properties(), pick(tileset, 'name tileWidth tileHeight tileSize tileSpacing margin ' +
        'imageWidth imageHeight imageSize tileCount nextTileId collection tileOffset objectAlignment orientation backgroundColor ' +
        'transparentColor isTileset'));
    for (const tile of tileset.tiles) {
        if (!tile.type && !tile.animated && !tile.objectGroup && !tile.imageFileName && tile.id > 1)
            continue;
        say(pick(tile, 'id type size probability frames animated'), FileInfo.fileName(tile.imageFileName), tile.properties());
        if (tile.objectGroup)
            tile.objectGroup.objects.forEach(object => describeObject(say, object));
    }
    for (const set of tileset.wangSets)
        say(pick(set, 'name colorCount imageTile'), set.colorName(1), set.wangId(tileset.tile(1)), set.tileset === tileset);
}

tiled.registerMapFormat('describe', reportFormat('describe', (say, map) => {
    say(map.properties(), pick(map, 'width height size tileWidth tileHeight infinite orientation renderOrder hexSideLength staggerAxis ' +
        'staggerIndex backgroundColor layerDataFormat layerCount readOnly isTileMap isTileset modified'));
    say(map.usedTilesets().map(tileset => tileset.name).sort());
    for (const name of ['tileToScreen', 'screenToTile', 'pixelToScreen', 'screenToPixel', 'tileToPixel', 'pixelToTile'])
        say(name, map[name](40, 24), map[name](Qt.point(96, 8)));
    map.tilesets.forEach(tileset => describeTileset(say, tileset));
    map.layers.forEach(layer => describeLayer(say, layer));
}));

tiled.registerTilesetFormat('describe', reportFormat('describe', describeTileset));
