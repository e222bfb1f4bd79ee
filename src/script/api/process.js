// Other programs.

import {codec, codecOf} from './files.js';
import {Wrapper, fail, field, members, native, recordOf, string} from './wrapper.js';

const [OUTPUT, ERROR] = [0, 1];

const open = process => process.closed ? fail('Access to a Process that was already closed') : process;

/** What the program has written to a stream, and the script has not taken yet. */
function unread(process, stream) {
    if (open(process).child)
        process.unread[stream] += codecOf(process).decode(native.readFromChild(process.child, stream));
    return process.unread[stream];
}

function take(wrapper, stream, length = text => text.length) {
    const process = recordOf(wrapper);
    const text = unread(process, stream);
    process.unread[stream] = text.slice(length(text));
    return text.slice(0, length(text));
}

export class Process extends Wrapper {
    constructor() {
        super({working_directory: '', environment: Object.create(null), child: null, exitCode: 0, unread: ['', '']});
    }

    start(program, values = []) {
        const process = open(recordOf(this));
        process.child = native.startChild({...process, program, arguments: values});
        process.unread = ['', ''];
        return process.child !== null;
    }
    exec(program, values = [], throwOnError = true) {
        if (!this.start(program, values))
            return throwOnError ? fail(`Error running ${program}: it could not be started`) : -1;
        this.closeWriteChannel();
        this.waitForFinished(-1);
        if (throwOnError && this.exitCode !== 0)
            fail(`Process '${[program, ...values].join(' ')}' finished with exit code ${this.exitCode}.\n${this.readStdErr()}`.trim());
        return this.exitCode;
    }
    waitForFinished(milliseconds = 30000) {
        const process = open(recordOf(this));
        const code = process.child ? native.waitForChild(process.child, milliseconds) : process.exitCode;
        process.exitCode = code ?? process.exitCode;
        return code !== null;
    }

    readStdOut() { return take(this, OUTPUT); }
    readStdErr() { return take(this, ERROR); }
    readLine() { return take(this, OUTPUT, text => text.indexOf('\n') + 1 || text.length).replace(/\r?\n$/, ''); }
    write(text) { this.#tell(native.writeToChild, codecOf(recordOf(this)).encode(String(text))); }
    writeLine(text) { this.write(`${text}\n`); }
    closeWriteChannel() { this.#tell(native.closeChildInput); }
    terminate() { this.#tell(native.stopChild, 0); }
    kill() { this.#tell(native.stopChild, 1); }
    close() { Object.assign(open(recordOf(this)), {child: null, closed: true}); }

    getEnv(name) { return recordOf(this).environment[name] ?? native.environment(name); }
    setEnv(name, value) { recordOf(this).environment[name] = String(value); }

    #tell(action, value) {
        const {child} = open(recordOf(this));
        if (child)
            action(child, value);
    }
}

members(Process, {
    workingDirectory: field('working_directory', string),
    codec,
    atEnd: process => unread(process, OUTPUT) === '',
    exitCode: process => process.exitCode,
});
