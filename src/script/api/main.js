// The `tiled` object and the other globals. The ScriptEngine calls what this module exports.

import {BinaryFile, File, FileInfo, TextFile, latin1Bytes} from './files.js';
import {Format, MAP, TILESET, formatForFile, formatNamed, formatNames, registerFormat} from './formats.js';
import {Image} from './image.js';
import {BlendMode, Layer} from './layer.js';
import {GroupLayer, ImageLayer, ObjectGroup} from './layers.js';
import {TileMap} from './map.js';
import {MapObject} from './map_object.js';
import {Process} from './process.js';
import {ClassPropertyType, EnumPropertyType, Project} from './project.js';
import {AssetType, PropertyValue, findType, project, showValue, storeValue} from './properties.js';
import {Qt} from './qt.js';
import {addSetterMethods, reflectObjectTypes, reflectValueTypes} from './reflection.js';
import {Geometry, Region} from './region.js';
import {TileLayer, TileLayerEdit, tileOfCell} from './tile_layer.js';
import {referenceToTile} from './tile_ref.js';
import {Tile, Tileset} from './tileset.js';
import {Color, FilePath, IntRect, ObjectRef, bytes, color, makeCell, url} from './values.js';
import {WangIndex, WangSet} from './wang.js';
import './wang_edit.js';
import {World, loadedWorlds} from './world.js';
import {classes, fail, native, needsEditor, numbered, signal} from './wrapper.js';

export {readAsset, scriptedFormats, writeAsset} from './formats.js';

const [LOG, PROBLEM] = [0, 1];
const Tiled = numbered('Gzip Zlib Zstandard');
const version = '1.12.0';

function olderThan(a, b) {
    const [first, second] = [a, b].map(text => String(text).split('.').map(part => parseInt(part) || 0));
    const differences = [0, 1, 2, 3].map(i => (first[i] ?? 0) - (second[i] ?? 0));
    return differences.find(Boolean) < 0;
}

const each = (names, make) => Object.fromEntries(names.split(' ').map(name => [name, make(name)]));
const compression = method => [0, 1, 2].includes(method) ? method : fail('Invalid compression method');

const tiled = {
    version,
    qtVersion: '6.8.0',
    platform: native.platform(),
    arch: native.architecture(),
    applicationDirPath: native.applicationFolder(),
    get extensionsPath() { return native.extensionsFolder(); },
    projectFilePath: project.path,
    project: new Project(),
    scriptArguments: native.arguments(),
    versionLessThan: (a, b) => b === undefined ? olderThan(version, a) : olderThan(a, b),

    log: text => native.print(LOG, text),
    warn: text => native.print(PROBLEM, `Warning: ${text}`),
    error: text => native.print(PROBLEM, `Error: ${text}`),

    get mapFormats() { return formatNames(MAP); },
    get tilesetFormats() { return formatNames(TILESET); },
    mapFormat: name => formatNamed(MAP, name),
    tilesetFormat: name => formatNamed(TILESET, name),
    mapFormatForFile: path => formatForFile(MAP, path),
    tilesetFormatForFile: path => formatForFile(TILESET, path),
    registerMapFormat: (name, spec) => registerFormat(MAP, name, spec),
    registerTilesetFormat: (name, spec) => registerFormat(TILESET, name, spec),

    get worlds() { return [...loadedWorlds.values()]; },
    loadWorld(path) { loadedWorlds.set(native.absolutePath(path), new World(native.loadWorld(path))); },
    unloadWorld(path) { loadedWorlds.delete(native.absolutePath(path)); },
    unloadAllWorlds() { loadedWorlds.clear(); },

    filePath: path => new FilePath(url.store(path)),
    objectRef: id => new ObjectRef(id),
    color: (r, g, b, a) => g === undefined ? color.show(color.store(r)) : new Color(r, g, b, a),
    propertyValue(typeName, value) {
        const type = findType(typeName) ?? fail(`Unknown type: ${typeName}`);
        return showValue(storeValue(new PropertyValue(type, value)));
    },
    cell(tile, flags = 0) {
        const cell = makeCell(tile?.id ?? -1, flags);
        tileOfCell.set(cell, tile && referenceToTile(tile));
        return cell;
    },
    compress: (data, method = Tiled.Zlib, level = -1) => native.compress(bytes(data), compression(method), level),
    decompress: (data, method = Tiled.Zlib) => native.decompress(bytes(data), compression(method)),

    // The editor's side. Registering works, so that an extension loads; nothing ever calls back.
    registerAction: id => ({id, ...each('trigger toggle', () => needsEditor('An action')), ...each('triggered toggled changed', () => signal)}),
    registerTool: (name, tool) => tool,
    extendMenu() {},
    ...each('activeAsset mapEditor tilesetEditor', () => null),
    ...each('openAssets actions menus tools', () => []),
    ...each('assetCreated assetOpened assetReloaded assetAboutToBeSaved assetSaved assetAboutToBeClosed activeAssetChanged ' +
            'worldsChanged worldLoaded worldReloaded worldUnloaded worldSaved', () => signal),
    ...each('open close reload trigger executeCommand alert confirm prompt promptDirectory promptOpenFile promptOpenFiles ' +
            'promptSaveFile', name => needsEditor(`tiled.${name}`)),
};

const Base64 = {
    encode: data => native.encodeBase64(bytes(data)),
    encodeAsBytes: data => latin1Bytes(Base64.encode(data)),
    decode: data => native.decodeBase64(bytes(data)),
};

const describe = value => Array.isArray(value) ? `[${value.map(describe)}]` : String(value);
const print = (...values) => native.print(PROBLEM, values.map(describe).join(' '));
const console = {
    ...each('log debug info warn error', () => print),
    ...each('time timeEnd count trace', () => () => {}),
    assert: (holds, ...values) => holds || print(...values),
};

// Qt adds this to the language: it replaces the lowest of %1, %2 and so on.
Object.defineProperty(String.prototype, 'arg', {
    value(text) {
        const lowest = Math.min(...(this.match(/%\d\d?/g) ?? []).map(marker => marker.slice(1)));
        return this.replace(/%(\d\d?)/g, (marker, number) => +number === lowest ? text : marker);
    },
    writable: true,
});

// In Qt a buffer converts to its content as UTF-8.
Object.defineProperty(ArrayBuffer.prototype, 'toString', {value() { return native.utf8(this); }, writable: true, configurable: true});

addSetterMethods(Layer, ObjectGroup, ImageLayer, MapObject, Tileset, Tile, WangSet);
reflectValueTypes(IntRect, FilePath, Region);
reflectObjectTypes({
    EditableMap: TileMap, EditableTileLayer: TileLayer, EditableObjectGroup: ObjectGroup, EditableImageLayer: ImageLayer,
    EditableGroupLayer: GroupLayer, EditableMapObject: MapObject, EditableTileset: Tileset, EditableTile: Tile,
    EditableWangSet: WangSet, EditableProject: Project, EditableWorld: World, TileLayerEdit,
    TileLayerWangEdit: classes.TileLayerWangEdit, ScriptMapFormatWrapper: Format, ScriptTextFile: TextFile,
    ScriptBinaryFile: BinaryFile, ScriptProcess: Process, ScriptImage: Image,
    ScriptClassPropertyType: ClassPropertyType, ScriptEnumPropertyType: EnumPropertyType,
});

Object.assign(globalThis, {
    tiled, Tiled, Qt, console, print, qsTr: text => text, gc() {},
    TileMap, Layer, TileLayer, ObjectGroup, ImageLayer, GroupLayer, MapObject, Tileset, Tile, WangSet, WangIndex,
    AssetType, BlendMode, ClassPropertyType, EnumPropertyType,
    TextFile, BinaryFile, File, FileInfo, Process, Image, Base64, Geometry,
    Dialog: needsEditor('Dialog'),
});
