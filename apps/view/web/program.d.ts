/** The module that Emscripten generates from main.cpp. */
export interface Program {
  FS: {
    mkdirTree(path: string): void;
    writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    unlink(path: string): void;
  };
  ccall(name: "open_file", returnType: "boolean", parameterTypes: ["string"], parameters: [string]): boolean;
}

export default function createProgram(options: {
  canvas: HTMLCanvasElement;
  printErr(line: string): void;
  onAbort(reason: unknown): void;
  downloadFile(path: string): void;
}): Promise<Program>;
