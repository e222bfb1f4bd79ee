// The project and its custom types.

import {Asset, AssetType, INHERITED, PropertyValue, Use, enumName, findType, project, showProperties, storeValue} from './properties.js';
import {color} from './values.js';
import {Wrapper, below, boolean, constants, fail, field, fixed, integer, members, native, numbered, recordOf, removeItem, string, wrap} from './wrapper.js';

class PropertyType extends Wrapper {
    constructor(_, record) {
        super(record);
    }
}

members(PropertyType, {
    name: field('name', string),
    isClass: type => !type.values,
    isEnum: type => !!type.values,
    defaultValue: type => new PropertyValue(type, type.values ? 0 : {}),
});

export class ClassPropertyType extends PropertyType {
    setMember(name, value) { recordOf(this).members[name] = storeValue(value); }
    removeMember(name) { delete recordOf(this).members[name]; }
}

members(ClassPropertyType, {
    members: type => showProperties(type.members),
    color: field('color', color),
    drawFill: field('draw_fill', boolean),
    usageFlags: field('uses', integer),
});

export class EnumPropertyType extends PropertyType {
    addValue(name) { recordOf(this).values.push(String(name)); }
    nameOf(value) { return enumName(recordOf(this), value instanceof PropertyValue ? value.value : value) ?? ''; }
}

constants(EnumPropertyType, numbered('StringValue IntValue'));
members(EnumPropertyType, {
    values: field('values', {show: names => [...names], store: names => Array.from(names, String)}),
    storageType: field('storage', below(2)),
});

const wrapType = type => wrap(type?.values ? EnumPropertyType : ClassPropertyType, type);
const allTypes = () => [...project.enums, ...project.classes].sort((a, b) => a.id - b.id);

function addType(list, blank, name) {
    if (findType(name))
        fail(`A type named '${name}' exists already`);
    list.push({...blank, name: String(name), id: (allTypes().at(-1)?.id ?? 0) + 1});
    return wrapType(list.at(-1));
}

export class Project extends Asset {
    constructor() {
        super(Object.assign(project, {class_name: ''}));
    }

    findTypeByName(name) { return wrapType(findType(name)); }
    addClassType(name) {
        return addType(project.classes, {...native.blankClass(), uses: 2 * Use.Project - 1}, name);
    }
    addEnumType(name) { return addType(project.enums, native.blankEnum(), name); }
    removeTypeByName(name) {
        const type = findType(name);
        removeItem(type?.values ? project.enums : project.classes, type);
    }
    [INHERITED]() { return []; }
}

members(Project, {
    assetType: () => AssetType.Project,
    folders: record => [...record.folders],
    extensionsPath: fixed('extensions_path'),
    automappingRulesFile: fixed('automapping_rules'),
    propertyTypes: () => allTypes().map(wrapType),
});
