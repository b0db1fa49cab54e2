// Python, off the page's thread. Each message asks for one call to in_page.py.

async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} is missing`);
  return response;
}

/** The files that trimming.py joined, as pairs of a path and its bytes. */
async function packages(folder) {
  const { body } = await download(`${folder}packages.bin`);
  const unzipped = new Response(body.pipeThrough(new DecompressionStream("gzip")));
  const bytes = new Uint8Array(await unzipped.arrayBuffer());
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return Object.entries(sizes).map(([path, size]) => {
    end += size;
    return [path, bytes.subarray(end - size, end)];
  });
}

async function interpreter(folder) {
  const { loadPyodide } = await import(`${folder}pyodide.mjs`);
  return loadPyodide({ indexURL: folder, stdLibURL: `${folder}library.zip` });
}

/** Pyodide waits for ever if it cannot have its WebAssembly, so we look first. */
async function checkWebAssembly(folder) {
  const response = await fetch(`${folder}pyodide.asm.wasm`, { method: "HEAD" });
  if (!response.ok || !self.WebAssembly) throw new Error("WebAssembly is out of reach");
}

let pyodide, inPage;

const calls = {
  async start(folder) {
    const [loaded, files] = await Promise.all([interpreter(folder), packages(folder), checkWebAssembly(folder)]);
    pyodide = loaded;
    for (const [path, bytes] of files) {
      pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      pyodide.FS.writeFile(path, bytes);
    }
    inPage = pyodide.pyimport("in_page");
  },
  async open(key, address, history) {
    const response = await download(address);
    pyodide.FS.writeFile("/tmp/activity", new Uint8Array(await response.arrayBuffer()));
    return inPage.open_activity(key, "/tmp/activity", history);
  },
  handle: (key, event) => inPage.handle(key, event),
  run: (source) => inPage.run(source),
};

let turn = Promise.resolve();
self.onmessage = ({ data: { id, name, values } }) => {
  turn = turn.then(() => calls[name](...values)).then(
    (result) => postMessage({ id, result }),
    (error) => postMessage({ id, error: String(error.message).trim().split("\n").at(-1) }),
  );
};
