// Things that have been removed, moved or misused.
import {emptyMap, load, put, reloaded, same, throws} from './check.mjs';

const map = emptyMap(2, 2, 'ground');
const ground = map.layerAt(0);
const props = new Tileset('props');
const [kept, removed] = [props.addTile(), props.addTile()];
put(ground, 0, 0, kept);
put(ground, 1, 0, removed);

const pending = ground.edit();
pending.setTile(1, 1, removed);
props.removeTiles([removed]);
map.removeLayer(ground);
pending.apply();
removed.setProperty('still', 'usable');
same([removed.tileset, removed.id, removed.width, removed.property('still')], [null, 1, 0, 'usable']);
same([ground.map, ground.tileAt(0, 0) === kept, ground.tileAt(1, 0), ground.cellAt(1, 1).tileId], [null, true, null, 1]);
same(props.addTile().id, 2);
throws(() => put(ground, 0, 1, removed), 'removed');

const other = emptyMap(2, 2, 'first');
other.addLayer(ground);
same([ground.id, other.tilesets[0] === props, reloaded(other).layerAt(1).cellAt(0, 0).tileId], [2, true, 0]);
throws(() => map.addLayer(ground), 'in use');

const replacement = new Tileset('replacement');
replacement.addTile();
same([other.replaceTileset(props, replacement), ground.tileAt(0, 0).tileset.name, other.removeTileset(replacement)], [true, 'replacement', false]);

const level = load('platformer/level.tmx');
const things = level.layers.find(layer => layer.isObjectLayer);
const objects = things.objects;
level.removeObjects(objects);
same([things.objectCount, objects[0].layer, objects[0].readOnly], [0, null, false]);
same(level.tilesets[0] === load('platformer/level.tmx').tilesets[0], true);
throws(() => level.tilesets[0].name = '', 'read-only');

const [outer, inner] = [new GroupLayer(), new GroupLayer()];
outer.addLayer(inner);
throws(() => inner.addLayer(outer), 'itself');
throws(() => map.addLayer({}), 'Invalid argument');
throws(() => put(ground, 2 ** 30, 0, kept), 'too far');
throws(() => ground.opacity = NaN, 'Invalid number');
throws(() => ground.id = 3, 'read-only');
throws(() => map.width = -1, 'negative');
throws(() => TileLayer.prototype.cellAt.call(map, 0, 0), 'private');

// A tile that is its own collision shape.
const shape = new MapObject();
shape.tile = kept;
kept.objectGroup = new ObjectGroup();
kept.objectGroup.addObject(shape);
same(reloaded(map).tilesets[0].tile(0).objectGroup.objectCount, 1);

tiled.log('checked');
