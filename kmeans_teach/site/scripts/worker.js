// Python, off the page's thread. Each message asks for one call to in_page.py.
const fromNetwork = self.fetch;

async function download(address) {
  const response = await fromNetwork(address);
  if (!response.ok) throw new Error(`${address} is missing`);
  return response;
}

/** An import cannot wait for a promise. It gives nothing if the download fails. */
function downloadNow(address) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", address, false);
  try {
    request.send();
  } catch {
    // The status says that it failed.
  }
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}

const bytesOf = async (stream) => new Uint8Array(await new Response(stream).arrayBuffer());
const unzipped = (stream) => bytesOf(stream.pipeThrough(new DecompressionStream("gzip")));

/** Starts to download Python's large files, and tells the page what share of them has arrived. */
async function largeFiles(folder) {
  const sizes = await (await download(`${folder}sizes.json`)).json();
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let arrived = 0;
  const count = (chunk, stream) => {
    postMessage({ arrived: (arrived += chunk.length) / total });
    stream.enqueue(chunk);
  };
  return async (name) => (await download(folder + name)).body.pipeThrough(new TransformStream({ transform: count }));
}

/** The files that trimming.py joined, as pairs of a path and its bytes. */
function separated(bytes) {
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return Object.entries(sizes).map(([path, size]) => {
    end += size;
    return [path, bytes.subarray(end - size, end)];
  });
}

/** Many hosts know neither .mjs nor .wasm, so Pyodide is handed its files, with their right types. */
async function interpreter(folder, stream) {
  const [{ loadPyodide }, { default: createPyodideModule }, lockFileContents, library, wasm] = await Promise.all([
    import(`${folder}pyodide.js`),
    import(`${folder}pyodide.asm.js`),
    download(`${folder}pyodide-lock.json`).then((response) => response.text()),
    stream("library.zip").then(bytesOf),
    stream("pyodide.wasm.bin").then(unzipped),
  ]);
  // Pyodide would wait for ever if its WebAssembly were barred or damaged.
  if (!WebAssembly.validate(wasm)) throw new Error("The WebAssembly cannot be run");
  const held = {
    [`${folder}python_stdlib.zip`]: new Response(library),
    [`${folder}pyodide.asm.wasm`]: new Response(wasm, { headers: { "Content-Type": "application/wasm" } }),
  };
  self.fetch = async (address) => held[address] ?? fromNetwork(address);
  const loaded = await loadPyodide({ indexURL: folder, createPyodideModule, lockFileContents });
  self.fetch = fromNetwork;
  return loaded;
}

let pyodide, inPage;
const paths = new Map([["", ""]]); // where the file from each address is, in Python's file system

const calls = {
  async start(folder) {
    const stream = await largeFiles(folder);
    const [loaded, packages] = await Promise.all([interpreter(folder, stream), stream("packages.bin").then(unzipped)]);
    pyodide = loaded;
    for (const [path, bytes] of separated(packages)) {
      pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      pyodide.FS.writeFile(path, bytes);
    }
    inPage = pyodide.pyimport("in_page");
    inPage.ExcelReader(() => downloadNow(`${folder}excel.zip`));
  },
  async fetch(addresses) {
    for (const address of addresses) {
      if (paths.has(address)) continue;
      const path = `/tmp/file-${paths.size}`;
      pyodide.FS.writeFile(path, await bytesOf((await download(address)).body));
      paths.set(address, path);
    }
  },
  async open(key, address) {
    await calls.fetch([address]);
    inPage.open_activity(key, paths.get(address));
  },
  handle: (key, event) => inPage.handle(key, event),
  /** Pairs of code and the address of what it is given: the exercise, and then those above it. */
  run(programs) {
    const [[source, given], ...earlier] = programs.map(([code, address]) => [code, paths.get(address)]);
    return inPage.run(source, given, JSON.stringify(earlier));
  },
};

let turn = Promise.resolve();
self.onmessage = ({ data: { id, name, values } }) => {
  turn = turn.then(() => calls[name](...values)).then(
    (result) => postMessage({ id, result }),
    (error) => postMessage({ id, error: String(error.message).trim().split("\n").at(-1) }),
  );
};
