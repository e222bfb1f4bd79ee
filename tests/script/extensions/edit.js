// Builds and changes assets, saves them, and describes what comes back.

function buildAtlas(say, folder) {
    const image = new Image(40, 20, Image.Format_ARGB32);
    image.fill('#336699');
    image.save(`${folder}/atlas.png`);
    const atlas = new Tileset('atlas');
    atlas.setTileSize(8, 8);
    atlas.image = `${folder}/atlas.png`;
    atlas.tileOffset = Qt.point(1, -2);
    atlas.objectAlignment = Tileset.Center;
    atlas.backgroundColor = 'teal';
    atlas.tile(5).type = 'door';
    atlas.tile(5).setProperty('open', false);
    atlas.tile(2).probability = 0.25;
    atlas.tile(2).frames = [{tileId: 2, duration: 100}, {tileId: 3, duration: 50}];
    const shapes = new ObjectGroup();
    shapes.addObject(new MapObject('solid'));
    atlas.tile(1).objectGroup = shapes;
    const set = atlas.addWangSet('land', WangSet.Mixed);
    set.colorCount = 2;
    set.setColorName(1, 'grass');
    set.setWangId(atlas.tile(1), [1, 1, 2, 2, 0, 0, 1, 1]);
    set.imageTile = atlas.tile(1);
    atlas.removeWangSet(atlas.addWangSet('spare', WangSet.Edge));
    say(attempt(() => atlas.tile(10)), attempt(() => atlas.addTile()), attempt(() => set.setWangId(atlas.tile(0), [1])),
        attempt(() => atlas.tile(0).frames = [{tileId: -1, duration: 1}]));
    return atlas;
}

function buildCollection(say, folder) {
    const collection = new Tileset('props');
    const tiles = [0, 1, 2].map(() => collection.addTile());
    tiles.forEach(tile => tile.imageFileName = `${folder}/atlas.png`);
    collection.removeTiles([tiles[1]]);
    say(collection.tiles, collection.nextTileId, collection.collection);
    return collection;
}

function buildObjects(say, map, atlas) {
    const layer = new ObjectGroup('things');
    layer.color = '#ff8000';
    map.addLayer(layer);
    const [path, sign, door, spare] = ['Polyline', 'Text', 'Rectangle', 'Point'].map(shape => new MapObject(MapObject[shape], shape));
    path.polygon = [{x: 0, y: 0}, Qt.point(4.5, -3)];
    path.pos = Qt.point(3, 4);
    path.rotation = 30;
    Object.assign(sign, {text: 'Grüße <&>', wordWrap: true, textColor: '#80102030', textAlignment: Qt.AlignCenter, size: Qt.size(30, 12)});
    Object.assign(door, {tile: atlas.tile(5), tileFlippedVertically: true, x: 16, y: 8, width: 8, height: 16, visible: false});
    [path, door, spare].forEach(object => layer.addObject(object));
    layer.insertObjectAt(1, sign);
    say(attempt(() => layer.addObject(door)), attempt(() => layer.objectAt(4)));
    layer.removeObject(spare);
    say(spare.layer, spare.map, spare.name, attempt(() => layer.removeObject(spare)), door.resolvedProperty('open'), door.property('open'));
    path.setProperties({whole: 4 / 2, part: 0.5, text: 'a\nb', yes: true, to: door, ref: tiled.objectRef(99), gone: 1});
    path.removeProperty('gone');
    say(path.property('to') === door, path.property('gone'));
}

tiled.registerMapFormat('edit', reportFormat('edit', (say, source, folder) => {
    say(attempt(() => source.width = 1), attempt(() => source.layerAt(0).name = ''), attempt(() => tiled.open('x')));
    const [atlas, collection] = [buildAtlas(say, folder), buildCollection(say, folder)];
    const map = new TileMap();
    say(pick(map, 'width tileWidth orientation layerDataFormat readOnly fileName'));
    map.setSize(4, 3);
    map.setTileSize(8, 8);
    Object.assign(map, {renderOrder: TileMap.LeftUp, layerDataFormat: TileMap.CSV, backgroundColor: '#102030'});

    const [group, ground, sky] = [new GroupLayer('group'), new TileLayer('ground'), new ImageLayer('sky')];
    map.addLayer(group);
    map.addLayer(ground);
    map.removeLayer(ground);
    say(ground.name, ground.size, attempt(() => map.layerAt(1)));
    group.addLayer(ground);
    group.insertLayerAt(0, sky);
    Object.assign(sky, {imageSource: `file://${folder}/atlas.png`, opacity: 0.5, offset: Qt.point(1.5, 2), parallaxFactor: Qt.point(0.5, 1), locked: true});

    const edit = ground.edit();
    edit.setTile(0, 0, atlas.tile(1), Tile.FlippedHorizontally | Tile.FlippedAntiDiagonally);
    edit.setTile(1, 0, atlas.tile(2));
    edit.setTile(2, 1, collection.tile(2), Tile.FlippedVertically);
    say(ground.tileAt(0, 0), edit.target === ground);
    edit.apply();
    edit.setTile(1, 0, null);
    edit.apply();
    say(ground.region().rects.map(rect => pick(rect, 'x y width height')));
    ground.resize(Qt.size(4, 3), Qt.point(1, 1));
    say(map.tilesets.length, map.addTileset(atlas), map.removeTileset(atlas), map.replaceTileset(atlas, collection), map.macro('', () => 7));
    buildObjects(say, map, atlas);

    for (const [name, file] of [['tmx', 'built.tmx'], ['json', 'built.tmj']]) {
        tiled.mapFormat(name).write(map, `${folder}/${file}`);
        const read = tiled.mapFormatForFile(`${folder}/${file}`).read(`${folder}/${file}`);
        say(read.readOnly, read.tilesets[0].readOnly, pick(read, 'size renderOrder layerDataFormat backgroundColor'));
        read.tilesets.slice().sort((a, b) => a.name < b.name ? -1 : 1).forEach(tileset => describeTileset(say, tileset));
        read.layers.forEach(layer => describeLayer(say, layer));
    }
    tiled.tilesetFormat('tsx').write(atlas, `${folder}/atlas.tsx`);
    describeTileset(say, tiled.tilesetFormatForFile(`${folder}/atlas.tsx`).read(`${folder}/atlas.tsx`));
    say(tiled.mapFormat('none'), pick(tiled.mapFormat('edit'), 'canRead canWrite'), tiled.mapFormat('edit').supportsFile('A.EDIT'),
        tiled.mapFormats.includes('describe'), attempt(() => tiled.mapFormat('tmx').read(`${folder}/absent.tmx`)));
}));
