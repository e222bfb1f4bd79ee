// Properties and custom types.
import {emptyMap, reloaded, same, scratch, throws} from './check.mjs';

const direction = tiled.project.addEnumType('Direction');
direction.values = ['North', 'East'];
direction.addValue('South');
const door = tiled.project.addClassType('Door');
door.setMember('facing', tiled.propertyValue('Direction', 'East'));
door.setMember('width', 1.5);
same([direction.nameOf(2), door.isClass, tiled.project.propertyTypes.map(type => type.name)], ['South', true, ['Direction', 'Door']]);
throws(() => tiled.propertyValue('Window', {}), 'Unknown type');

const map = emptyMap(1, 1);
map.className = 'Door';
same([map.property('width'), map.resolvedProperty('width'), map.resolvedProperty('facing').value], [undefined, 1.5, 1]);
map.setProperty('exit', tiled.propertyValue('Door', {width: 2}));
map.setProperty(['exit', 'facing'], 'South');
same([map.property('exit').typeName, map.property('exit').value.facing.value], ['Door', 2]);

map.setProperties({way: tiled.propertyValue('Direction', 2), list: [1, 'two'], file: tiled.filePath(`${scratch}/a b#.png`)});
map.setFloatProperty('float', 1);
map.setProperty('copy', map.property('float'));
map.setProperty('__proto__', 1);
map.setColorProperty('tint', 255, 0, 0, 128);
const read = reloaded(map, 'json');
same([read.property('list'), String(read.property('tint')), read.property('file').localFile], [[1, 'two'], '#80ff0000', `${scratch}/a b#.png`]);
const saved = JSON.parse(new TextFile(`${scratch}/reloaded`).readAll()).properties;
same(saved.map(({name, type}) => `${name} ${type}`), ['__proto__ int', 'copy float', 'file file', 'float float', 'list list', 'tint color', 'way string']);
same(saved.at(-1).value, 'South');

tiled.project.removeTypeByName('Door');
same([tiled.project.findTypeByName('Door'), map.resolvedProperty('width')], [null, undefined]);

tiled.log('checked');
