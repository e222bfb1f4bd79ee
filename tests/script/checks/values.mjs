// Bytes, regions, images and the newer members of layers and tilesets.
import {emptyMap, put, reloaded, same, scratch, throws} from './check.mjs';

const text = buffer => String.fromCharCode(...new Uint8Array(buffer));
same([Base64.encode('Man?'), text(Base64.decode('TWFuPw==')), text(Base64.encodeAsBytes('M'))], ['TWFuPw==', 'Man?', 'TQ==']);
for (const [method, start] of [[Tiled.Gzip, 0x1f], [Tiled.Zlib, 0x78], [Tiled.Zstandard, 0x28]]) {
    const packed = tiled.compress('ab'.repeat(5000), method);
    same([new Uint8Array(packed)[0], text(tiled.decompress(packed, method))], [start, 'ab'.repeat(5000)]);
}
throws(() => tiled.decompress('plain'), 'not compressed');
same([tiled.versionLessThan('1.9', '1.10'), tiled.versionLessThan('1.10'), String(tiled.color(0, 1, 0))], [true, false, '#00ff00']);

const boxes = region => region.rects.map(rect => [rect.x, rect.y, rect.width, rect.height]);
const region = new TileLayer().region();
region.add(Qt.rect(0, 0, 3, 3));
region.subtract(Qt.rect(1, 1, 1, 1));
same(boxes(region), [[0, 0, 3, 1], [0, 1, 1, 1], [2, 1, 1, 1], [0, 2, 3, 1]]);
same([region.contains(1, 1), region.contains(Qt.point(2, 1)), region.contiguousRegions().length], [false, true, 1]);
region.intersect(Qt.rect(0, 1, 9, 1));
same(region.contiguousRegions().map(boxes), [[[0, 1, 1, 1]], [[2, 1, 1, 1]]]);

const places = points => points.map(({x, y}) => `${x},${y}`).join(' ');
same(places(Geometry.pointsOnLine(Qt.point(2, 2), Qt.point(0, 0))), '2,2 1,1 0,0');
same(Geometry.pointsOnLine(Qt.point(0, 0), Qt.point(5, 2), true).length, 8);
same(boxes(Geometry.ellipseRegion(0, 0, 4, 4)), [[1, 0, 3, 1], [0, 1, 5, 3], [1, 4, 3, 1]]);
same(Geometry.pointsOnEllipse(Qt.point(0, 0), 2, 2).length, 12);

const image = new Image(new Uint8Array([1, 2, 3, 255, 4, 5, 6, 255]).buffer, 2, 1, Image.Format_RGBA8888);
same([image.pixel(1, 0), image.copy().size], [0xff040506, Qt.size(2, 1)]);
const green = new Image(32, 16);
green.fill('lime');
same(green.scaled(7, 3, Image.IgnoreAspectRatio, Image.SmoothTransformation).size, Qt.size(7, 3));

const atlas = new Tileset('atlas');
atlas.setTileSize(16, 16);
atlas.loadFromImage(green);
atlas.transformationFlags = Tileset.AllowRotate | Tileset.PreferUntransformed;
same([atlas.columnCount, atlas.findTile(2), atlas.tile(1).imageRect, atlas.tile(1).image.width], [2, null, {x: 16, y: 0, width: 16, height: 16, left: 16, right: 31, top: 0, bottom: 15}, 32]);

const map = emptyMap(2, 1, 'ground');
map.backgroundColor = 'red';
put(map.layerAt(0), 1, 0, atlas.tile(0));
const picture = map.toImage();
same([picture.size, picture.pixel(0, 0), picture.pixel(20, 0)], [Qt.size(32, 16), 0xffff0000, 0xff00ff00]);
same(map.toImage(Qt.size(8, 4)).size, Qt.size(8, 4));

map.layerAt(0).offset.x = 5;
map.layerAt(0).blendMode = BlendMode.Screen;
const edit = map.layerAt(0).edit();
edit.setCell(0, 0, tiled.cell(atlas.tile(1), Tile.FlippedVertically));
edit.apply();
edit.setCell(1, 0, map.layerAt(0).cellAt(0, 0));
edit.apply();
same([map.layerAt(0).tileAt(1, 0).id, map.layerAt(0).cellAt(1, 0).flippedVertically], [1, true]);
const read = reloaded(map);
same([read.layerAt(0).offset, read.layerAt(0).blendMode, read.layerAt(0).flagsAt(0, 0), read.tilesets[0].transformationFlags], [Qt.point(5, 0), 14, 2, 12]);

const file = new TextFile(`${scratch}/latin.txt`, TextFile.WriteOnly);
file.codec = 'ISO-8859-1';
file.write('é');
file.commit();
same(text(new BinaryFile(`${scratch}/latin.txt`).readAll()), '\xe9');

tiled.log('checked');
