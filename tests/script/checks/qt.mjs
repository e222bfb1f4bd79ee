// Qt's value types, the `Qt` object, bound methods and worlds.

import {emptyMap, load, put, same, scratch, throws} from './check.mjs';

function writeFile(name, text) {
    const file = new TextFile(`${scratch}/${name}`, TextFile.WriteOnly);
    file.write(text);
    file.commit();
    return `${scratch}/${name}`;
}

// The test vectors of RFC 1321.
same(Qt.md5(''), 'd41d8cd98f00b204e9800998ecf8427e');
same(Qt.md5('message digest'), 'f96b697d7cb7938d525a2f31aaf161d0');
same(Qt.md5('1234567890'.repeat(8)), '57edf4a22be3c955ac49da2e2107b67a');

const date = new Date(2021, 2, 7, 15, 4, 9, 50);
same(Qt.formatDateTime(date, "ddd d MMMM yy 'at' h:mm:ss.zzz ap"), 'Sun 7 March 21 at 3:04:09.050 pm');
same(Qt.formatDateTime(date, Qt.ISODate), '2021-03-07T15:04:09');
same([Qt.hsla(1 / 3, 1, 0.5), Qt.lighter('#400000', 2), Qt.lighter('red', 1.2), Qt.darker('#008040')], ['#00ff00', '#800000', '#ff3333', '#004020']);
same(Qt.colorEqual('blue', Qt.rgba(0, 0, 1)), true);
same(Qt.vector2d(1, 2).plus(Qt.vector2d(2, 2)).length(), 5);
Qt.include(writeFile('included.js', 'var included = Qt.resolvedUrl("a.png");'));
same(included, `file://${scratch}/a.png`);

same(tiled.filePath('/a b.png'), {url: 'file:///a b.png', localFile: '/a b.png'});
same(`${new BinaryFile(writeFile('text', 'é')).readAll()}`, 'é');

const map = emptyMap(4, 4, 'Ground');
const {layerAt} = map;
put(layerAt(0), 1, 2, load('platformer/level.tmx').tilesets[0].tiles[0]);
const {right, bottom, width} = layerAt(0).region().boundingRect;
same([right, bottom, width, Qt.rect(1, 2, 1, 1).right], [1, 2, 1, 2]);

// Tiled 1.8.2 gives these results.
const object = new MapObject('door');
object.setX(3);
same(['x', 'name', 'setProperty'].map(name => Object.keys(object).includes(name)), [true, true, true]);
same([new TileLayer().hasOwnProperty('name'), Object.assign({}, new MapObject('a')).name], [true, 'a']);
const {name, pos, layer, setProperty} = JSON.parse(JSON.stringify(object));
same([name, pos, layer, setProperty], ['door', {x: 3, y: 0}, null, undefined]);
same(new MapObject(MapObject.Text).wordWrap, true);
throws(() => JSON.stringify(map), 'circular');
same(Object.keys(Qt.rect(1, 2, 3, 4)).sort().join(), 'bottom,height,left,right,top,width,x,y');
same(JSON.parse(JSON.stringify(layerAt(0).region())).rects[0].right, 1);
same([map.size, tiled.objectRef(7), `${object}`.split('(')[0]].join(), 'QSize(4, 4),Tiled::ObjectRef(7),Tiled::EditableMapObject');
const {setTile, apply} = layerAt(0).edit();
setTile(1, 2, null);
apply();
const [{contains}, {supportsFile}] = [layerAt(0).region(), tiled.mapFormat('tmx')];
same([contains(1, 2), supportsFile('a.tmx')], [false, true]);
same(Qt.tint('#ff0000', '#330000ff'), '#cc0033');

const worldPath = writeFile('a.world', '{"maps": [{"fileName": "a.tmx", "x": 8, "width": 4, "height": 4}]}');
tiled.loadWorld(worldPath);
const [world] = tiled.worlds;
same([world.maps[0].fileName, world.maps[0].rect.x, world.containsMap(`${scratch}/a.tmx`)], [`${scratch}/a.tmx`, 8, true]);
same([0, 9].map(x => world.mapsInRect(Qt.rect(x, 0, 2, 2)).length), [0, 1]);
tiled.unloadWorld(worldPath);
same(tiled.worlds, []);

tiled.log('checked');
