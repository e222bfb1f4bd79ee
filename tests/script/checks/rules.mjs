// Terrain and automapping.
import {emptyMap, load, put, same, scratch, throws} from './check.mjs';

const terrain = load('overworld/island_0_0.tmx').tilesets.find(tileset => tileset.wangSets.length > 0);
const land = terrain.wangSets[0];
const [GRASS, SAND] = [1, 2];
same([land.type, land.effectiveTypeForColor(SAND), land.colorName(SAND)], [WangSet.Corner, WangSet.Corner, 'Sand']);

const map = emptyMap(3, 3, 'ground');
const ground = map.layerAt(0);
const edit = ground.wangEdit(land);
for (let i = 0; i < 16; ++i)
    edit.setCorner(i % 4, i >> 2, GRASS);
edit.apply();
edit.setCorner(Qt.point(1, 1), SAND);
const preview = edit.generate();
same(preview.region().boundingRect, {x: 0, y: 0, width: 2, height: 2, left: 0, right: 1, top: 0, bottom: 1});
same(land.wangId(preview.tileAt(0, 0)), [0, GRASS, 0, SAND, 0, GRASS, 0, GRASS]);
same(land.wangId(ground.tileAt(0, 0)), [0, GRASS, 0, GRASS, 0, GRASS, 0, GRASS]);

const [trunk, crown] = [terrain.tile(40), terrain.tile(80)];
const rules = emptyMap(1, 2, 'input_ground', 'output_top');
put(rules.layerAt(0), 0, 1, trunk);
put(rules.layerAt(1), 0, 0, crown);
tiled.mapFormat('tmx').write(rules, `${scratch}/trees.tmx`);

put(ground, 0, 1, trunk);
put(ground, 2, 2, trunk);
map.autoMap(Qt.rect(0, 1, 1, 1), `${scratch}/trees.tmx`);
const top = map.layerAt(1);
same([top.name, top.tileAt(0, 0) === crown, top.tileAt(2, 1)], ['top', true, null]);
map.autoMap(`${scratch}/trees.tmx`);
same([map.layerAt(0) === ground, top.tileAt(2, 1) === crown, map.tilesets.length], [true, true, 1]);

tiled.mapFormat('tmx').write(emptyMap(1, 1, 'misnamed'), `${scratch}/wrong.tmx`);
const list = new TextFile(`${scratch}/rules.txt`, TextFile.WriteOnly);
list.write('trees.tmx\nwrong.tmx');
list.commit();
put(ground, 1, 1, trunk);
throws(() => map.autoMap(`${scratch}/rules.txt`), 'wrong.tmx');
same(top.tileAt(1, 0), null);

tiled.log('checked');
