// @ts-check
// The files of a folder that was chosen or dropped, by their paths. .git and .venv stay behind.

/** @typedef {Record<string, File>} Files */

/** @param {FileList} list @returns {Files} */
export function chosenFiles(list) {
  const named = [...list].map((file) => /** @type {const} */ ([file.webkitRelativePath || file.name, file]));
  return Object.fromEntries(named.filter(([path]) => !path.includes("/.git/") && !path.includes("/.venv/")));
}

/** @param {DataTransfer} dropped */
export async function droppedFiles(dropped) {
  /** @type {Files} */
  const files = chosenFiles(dropped.files);
  const entries = [...dropped.items].map((item) => item.webkitGetAsEntry());
  for (const entry of entries) {
    if (!entry?.isDirectory) continue;
    delete files[entry.name];
    await gather(entry, files);
  }
  return files;
}

/** @param {FileSystemEntry} entry @param {Files} files */
async function gather(entry, files) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    files[entry.fullPath.slice(1)] = await new Promise((resolve, reject) => file.file(resolve, reject));
  } else if (![".git", ".venv"].includes(entry.name)) {
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @returns {Promise<FileSystemEntry[]>} */
    const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let batch = await next(); batch.length; batch = await next()) {
      for (const inner of batch) await gather(inner, files);
    }
  }
}
