// Files, paths, images and processes. It also registers things that only the editor would use.

const action = tiled.registerAction('Utilities', () => tiled.alert('Hello'));
action.triggered.connect(() => tiled.log('Triggered'));
action.text = 'Utilities';
tiled.assetSaved.connect(() => {});

function tryTextFiles(say, folder) {
    const path = `${folder}/deep/notes.txt`;
    say(File.makePath(`${folder}/deep/er`), attempt(() => new TextFile(path)));
    let file = new TextFile(path, TextFile.WriteOnly);
    file.write('dropped');
    file.close();
    say(File.exists(path), attempt(() => file.close()));
    file = new TextFile(path, TextFile.WriteOnly);
    file.writeLine('première');
    file.write(12);
    file.commit();
    file = new TextFile(path, TextFile.Append);
    file.write('\r\nthird\n');
    file.close();
    file = new TextFile(path);
    say(file.codec, FileInfo.fileName(file.filePath), file.readLine(), file.readLine(), file.atEof, JSON.stringify(file.readAll()), file.atEof);
    file.close();

    File.copy(path, `${folder}/deep/copy/B.txt`);
    File.move(`${folder}/deep/copy/B.txt`, `${folder}/deep/Z.txt`);
    say(File.directoryEntries(`${folder}/deep`), File.directoryEntries(`${folder}/deep`, File.Files, File.Name),
        File.directoryEntries(`${folder}/deep`, File.AllEntries | File.NoDotAndDotDot, File.DirsFirst | File.Reversed));
    say(File.lastModified(path).getFullYear() > 2000, attempt(() => File.move(path, `${folder}/deep/Z.txt`, false)));
    File.remove(`${folder}/deep`);
    say(File.exists(path), attempt(() => File.remove(path)));
}

function tryBinaryFiles(say, folder) {
    let file = new BinaryFile(`${folder}/data.bin`, BinaryFile.WriteOnly);
    file.write(new Uint8Array([1, 2, 3, 250]).buffer);
    file.commit();
    file = new BinaryFile(`${folder}/data.bin`, BinaryFile.ReadWrite);
    file.seek(1);
    file.write(new Uint8Array([9]).buffer);
    say(file.pos, file.size, Array.from(new Uint8Array(file.read(1))));
    file.resize(6);
    file.close();
    file = new BinaryFile(`${folder}/data.bin`);
    say(Array.from(new Uint8Array(file.readAll())), file.atEof);
    file.close();
}

function tryPaths(say) {
    for (const path of ['d/a.tar.gz', '/a', 'a', '/x/../y//z/', '.hidden'])
        say(['fileName', 'path', 'baseName', 'completeBaseName', 'suffix', 'completeSuffix', 'cleanPath', 'isAbsolutePath',
             'toNativeSeparators', 'fromNativeSeparators'].map(name => FileInfo[name](path)));
    say(FileInfo.joinPaths('a/', '../b', 'c.txt'), FileInfo.relativePath('/a/b', '/a/c/d.png'), FileInfo.canonicalPath('/no/such/file'));
}

function tryImages(say, folder) {
    const pixels = image => [image.width, image.height, image.depth].concat(Array.from({length: image.width * image.height},
        (_, i) => image.pixel(i % image.width, Math.floor(i / image.width)).toString(16)));
    const image = new Image(3, 2, Image.Format_ARGB32);
    image.fill(0xff000000);
    image.setPixel(0, 0, 0x80ff0000);
    image.setPixelColor(2, 1, 'gold');
    say(image.pixelColor(0, 0), image.format, pixels(image.mirrored(true, false)), pixels(image.copy(1, 1, 3, 1)));
    say(pixels(image.scaled(6, 100, Image.KeepAspectRatio, Image.FastTransformation)), image.save(`${folder}/small.png`));
    const loaded = new Image();
    say(loaded.load(`${folder}/absent.png`), loaded.loadFromData(image.saveToData('PNG'), 'PNG'), pixels(loaded), pixels(new Image(`${folder}/small.png`)));
    const indexed = new Image(2, 1, Image.Format_Indexed8);
    indexed.setColorTable([0xff102030, 0xff405060]);
    indexed.setColor(1, 0xff708090);
    indexed.fill(0);
    indexed.setPixel(1, 0, 1);
    say(pixels(indexed), indexed.color(1), indexed.colorTable());
}

function tryProcesses(say) {
    const process = new Process();
    process.setEnv('GREETING', 'hello');
    process.workingDirectory = '/';
    say(process.exec('sh', ['-c', 'echo "$GREETING $1"; pwd; echo oops >&2; exit 3', 'sh', 'two  words'], false), process.exitCode);
    say(process.readLine(), process.atEnd, process.readStdOut().trim(), process.readStdErr().trim(), process.getEnv('GREETING'));
    say(attempt(() => process.exec('false', [], true)), process.start('no-such-program', []), process.start('cat', []));
    process.writeLine('echoed');
    process.closeWriteChannel();
    say(process.waitForFinished(), process.readStdOut().trim());
    process.close();
}

tiled.registerMapFormat('utilities', reportFormat('utilities', (say, map, folder) => {
    say(pick(Qt.rect(1, 2, 3, 4), 'x y width height left top right bottom'), JSON.stringify([Qt.point(1, 2.5), Qt.size(3, 4)]),
        '%2 of %1'.arg('a').arg(2), tiled.activeAsset, tiled.openAssets.length, typeof tiled.version);
    [tryTextFiles, tryBinaryFiles, tryPaths, tryImages, tryProcesses].forEach(part => part(say, folder));
}));
