/** The module that Emscripten generates from an example. The promise resolves after `main` has started. */
export default function createProgram(options: {
  canvas: HTMLCanvasElement | null;
  print(line: string): void;
  printErr(line: string): void;
}): Promise<unknown>;
