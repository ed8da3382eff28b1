// Read a site's data files: over HTTP, or in Node from a folder too.

/** @typedef {string | URL} Folder An address, or in Node a path. */

/**
 * A file's bytes, unpacked if they are gzip.
 * @param {Folder} folder
 * @param {string} path within the folder, with / between its parts
 * @returns {Promise<Uint8Array<ArrayBuffer>>} which starts its buffer, so any typed array can view it
 */
export async function readBytes(folder, path) {
  const bytes = await (isOnDisk(folder) ? fromDisk(folder, path) : fromWeb(folder, path));
  // The name cannot tell, since some hosts have the browser unpack a .gz file on its way.
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  try {
    return new Uint8Array(await new Response(unpacked).arrayBuffer());
  } catch (cause) {
    throw new Error(`The file ${path} in ${folder} is damaged.`, { cause });
  }
}

/**
 * @param {Folder} folder
 * @param {string} path
 * @returns {Promise<any>}
 */
export async function readJson(folder, path) {
  return JSON.parse(new TextDecoder().decode(await readBytes(folder, path)));
}

/** @param {Folder} folder */
function isOnDisk(folder) {
  return !("location" in globalThis) && !/^https?:/i.test(String(folder));
}

/**
 * @param {Folder} folder
 * @param {string} path
 */
async function fromWeb(folder, path) {
  const base = new URL(folder, globalThis.location?.href);
  if (!base.pathname.endsWith("/")) base.pathname += "/";
  const address = new URL(path.split("/").map(encodeURIComponent).join("/"), base);
  const response = await fetch(address).catch((cause) => {
    throw new Error(`Cannot fetch ${address}. Check the connection.`, { cause });
  });
  if (!response.ok) throw new Error(`Cannot fetch ${address}: status ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * @param {Folder} folder
 * @param {string} path
 */
async function fromDisk(folder, path) {
  // By a computed name, so that a bundler for browsers does not look for these modules.
  const fromNode = (/** @type {string} */ name) =>
    import(/* webpackIgnore: true */ /* @vite-ignore */ `node:${name}`);
  const [{ readFile }, { fileURLToPath }] = await Promise.all(["fs/promises", "url"].map(fromNode));
  const directory = String(folder).startsWith("file:") ? fileURLToPath(folder) : folder;
  return new Uint8Array(await readFile(`${directory}/${path}`));
}
