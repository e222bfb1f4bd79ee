// Shared by the formats in this folder, which between them use all of the API that Tiled 1.8.2 has.

/** A format that writes what `body(say, asset, folder)` says, a line for each call. */
function reportFormat(extension, body) {
    return {
        name: extension,
        extension,
        write(asset, path) {
            const file = new TextFile(path, TextFile.WriteOnly);
            body((...values) => file.writeLine(values.map(shown).join(' ')), asset, FileInfo.path(path));
            file.commit();
        },
    };
}

function shown(value) {
    if (value === null || typeof value !== 'object' || /^#\w+$/.test(value))
        return String(value);
    if ('length' in value)
        return `[${Array.from(value).map(shown).join(', ')}]`;
    if ('url' in value)
        return `file ${FileInfo.fileName(String(value.url))}`;
    if ('shape' in value || ('id' in value && !('tileset' in value)))
        return `object ${value.id}`;
    if ('tileset' in value)
        return `tile ${value.id}`;
    return `{${Object.keys(value).sort().map(key => `${key}: ${shown(value[key])}`).join(', ')}}`;
}

function pick(owner, names) {
    return names.split(' ').map(name => `${name}=${shown(owner[name])}`).join(' ');
}

function attempt(work) {
    try {
        work();
        return 'works';
    } catch (error) {
        return 'throws';
    }
}
