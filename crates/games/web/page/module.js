// Loads the WebAssembly module, and passes messages to it. The other half is src/browser.rs.

/** @import { Input, Output, Picture } from "./protocol.d.ts" */
import * as storage from "./storage.js";

export async function loadModule() {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  /** @type {Uint8Array[]} */
  let sent = [];
  let reply = "";

  /** @type {(address: number, length: number) => Uint8Array} */
  const bytes = (address, length) => new Uint8Array(exports.memory.buffer, address, length);
  /** @type {(address: number, length: number) => string} */
  const text = (address, length) => decoder.decode(bytes(address, length));
  /** Copies as much as fits, and returns the count. @type {(source: Uint8Array, address: number, room: number) => number} */
  const copy = (source, address, room) => {
    bytes(address, room).set(source.subarray(0, room));
    return Math.min(source.length, room);
  };

  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const script = {
    milliseconds: () => performance.now(),
    local_time(address) {
      const now = new Date();
      bytes(address, 5).set([now.getFullYear() - 1980, now.getMonth() + 1, now.getDate(), now.getHours(), now.getMinutes()]);
    },
    receive: (address) => sent.reduce((at, part) => at + copy(part, at, part.length), address),
    reply: (address, length) => (reply = text(address, length)),
    read_file(name, nameLength, address, room) {
      const file = storage.read(text(name, nameLength));
      return typeof file === "number" ? file : copy(file, address, room);
    },
    write_file: (name, nameLength, address, length) => storage.write(text(name, nameLength), bytes(address, length)),
    remove_file: (name, nameLength) => storage.remove(text(name, nameLength)),
    list_files: (address, room) => copy(encoder.encode(storage.list().join("\n")), address, room),
  };

  const { instance } = await WebAssembly.instantiateStreaming(fetch(import.meta.resolve("./games.wasm")), { script });
  const exports = /** @type {{ memory: WebAssembly.Memory, handle(jsonLength: number, wholeLength: number): void }} */ (
    /** @type {unknown} */ (instance.exports)
  );

  return {
    /** @param {Input} input @param {Uint8Array} file @returns {Output} */
    handle(input, file = new Uint8Array()) {
      const json = encoder.encode(JSON.stringify(input));
      sent = [json, file];
      exports.handle(json.length, json.length + file.length);
      return JSON.parse(reply);
    },

    /** @param {Picture} picture */
    pixels({ address, size: [width, height] }) {
      return new ImageData(new Uint8ClampedArray(exports.memory.buffer, address, 4 * width * height), width);
    },
  };
}
