// The MD5 digest of RFC 1321, for `Qt.md5`.

const shifts = [[7, 12, 17, 22], [5, 9, 14, 20], [4, 11, 16, 23], [6, 10, 15, 21]];

/** For each round, the mixing function's value and the index of the message word. */
const rounds = [
    (b, c, d, step) => [b & c | ~b & d, step],
    (b, c, d, step) => [d & b | ~d & c, 5 * step + 1],
    (b, c, d, step) => [b ^ c ^ d, 3 * step + 5],
    (b, c, d, step) => [c ^ (b | ~d), 7 * step],
];

/** Returns the digest of a Uint8Array, in hexadecimal. */
export function computeMd5(message) {
    const padded = new DataView(new ArrayBuffer((message.length + 72) & ~63));
    new Uint8Array(padded.buffer).set(message);
    padded.setUint8(message.length, 0x80);
    padded.setBigUint64(padded.byteLength - 8, BigInt(message.length) * 8n, true);
    let state = [0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476];
    for (let block = 0; block < padded.byteLength; block += 64) {
        let [a, b, c, d] = state;
        for (let step = 0; step < 64; ++step) {
            const [mixed, wordIndex] = rounds[step >> 4](b, c, d, step);
            const constant = Math.floor(Math.abs(Math.sin(step + 1)) * 2 ** 32);
            const sum = a + mixed + constant + padded.getUint32(block + 4 * (wordIndex & 15), true) | 0;
            const shift = shifts[step >> 4][step & 3];
            [a, b, c, d] = [d, b + (sum << shift | sum >>> 32 - shift) | 0, b, c];
        }
        state = [a, b, c, d].map((word, index) => word + state[index] | 0);
    }
    return state.flatMap(word => [0, 8, 16, 24].map(shift => (word >>> shift & 255).toString(16).padStart(2, '0'))).join('');
}
