// The matches, studies, evenings and files that this browser keeps. A change names the revision
// that it was made on, so that no tab can undo another's work unseen.

import { KEY } from "./storage.js";

/**
 * What a page says of its document. The content is a query, which only Python reads.
 *
 * @typedef {object} Told
 * @property {string} id
 * @property {string} kind
 * @property {string} content
 * @property {string} title
 * @property {string} summary
 * @property {boolean} [is_open]
 * @property {boolean} [has_review]
 * @property {"add" | "follow" | "clear"} [past]
 */
/** @typedef {{ content: string, address: string }} Step */
/** @typedef {Told & { name: string, revision: number, time: number, undo: Step[], redo: Step[] }} Kept */
/** @typedef {Pick<Kept, "id" | "revision">} News */

const MOST_STEPS = 100;
const tabs = new BroadcastChannel(KEY);
/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open(KEY, 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("documents", { keyPath: "id" });
    request.result.createObjectStore("files"); // apart, so that a list does not have to read them
  };
  const opened = await answerTo(request);
  opened.onclose = () => (database = undefined);
  return opened;
}

/**
 * All of the work is stored, or none.
 *
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(documents: IDBObjectStore, files: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  const transaction = (await (database ??= connect())).transaction(["documents", "files"], mode);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [result] = await Promise.all([work(transaction.objectStore("documents"), transaction.objectStore("files")), ended]);
  return result;
}

export const freshId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @param {News} news */
const tellOtherTabs = ({ id, revision }) => tabs.postMessage({ id, revision });

/** @param {(news: News) => void} listener Hears what another tab has changed. */
export function onChangeElsewhere(listener) {
  tabs.onmessage = ({ data }) => listener(data);
}

/** @returns {Promise<Kept[]>} The latest first. */
export async function all() {
  const found = await transact("readonly", (documents) => answerTo(documents.getAll()));
  return found.sort((one, other) => other.time - one.time);
}

/** @param {string} id @returns {Promise<Kept | undefined>} */
export const read = (id) => transact("readonly", (documents) => answerTo(documents.get(id)));

/** @param {string} id @returns {Promise<ArrayBuffer | undefined>} */
export const fileOf = (id) => transact("readonly", (_, files) => answerTo(files.get(id)));

/**
 * Makes a document, or finds one that has just that content.
 *
 * @param {Told & { name?: string, time?: number }} told @param {ArrayBuffer} [file]
 */
export async function add(told, file) {
  const kept = await transact("readwrite", async (documents, files) => {
    /** @type {Kept[]} */
    const others = file ? [] : await answerTo(documents.getAll());
    const same = others.find(({ kind, content }) => kind === told.kind && content === told.content);
    const made = same ?? { name: "", time: Date.now(), ...told, revision: 1, undo: [], redo: [] };
    documents.put(made);
    if (file) files.put(file, made.id);
    return made;
  });
  tellOtherTabs(kept);
  return kept;
}

/** @param {string} id @param {(kept: Kept) => Kept | undefined} change Gives nothing to refuse. */
async function update(id, change) {
  let isNews = false;
  const after = await transact("readwrite", async (documents) => {
    const before = await answerTo(documents.get(id));
    const changed = before && change(before);
    if (changed) documents.put(changed);
    isNews = changed && (changed.revision !== before.revision || changed.name !== before.name);
    return /** @type {Kept | undefined} */ (changed);
  });
  if (after && isNews) tellOtherTabs(after);
  return after;
}

/** @param {Kept} kept @param {Partial<Kept>} changes */
const revised = (kept, changes) => ({ ...kept, ...changes, revision: kept.revision + 1, time: Date.now() });

/**
 * Gives nothing if another tab came first.
 *
 * @param {Kept} base @param {Told} told
 * @param {string} [address] Where the player stood, if the change is the player's own.
 */
export async function change(base, { past, ...told }, address) {
  if (told.content === base.content && told.title === base.title && told.summary === base.summary) return base;
  return update(base.id, (kept) => {
    if (kept.content === told.content) return { ...kept, ...told };
    if (kept.revision !== base.revision) return undefined;
    if (past === "clear") return revised(kept, { ...told, undo: [], redo: [] });
    if (!address) return revised(kept, told);
    const undo = past === "add" || kept.undo.length ? [...kept.undo, { content: kept.content, address }] : [];
    return revised(kept, { ...told, undo: undo.slice(-MOST_STEPS), redo: [] });
  });
}

/**
 * Undoes a change, or makes it again. Gives the address at which the player then stood.
 *
 * @param {Kept} base @param {"undo" | "redo"} way @param {string} address
 */
export async function step(base, way, address) {
  const taken = base[way].at(-1);
  const back = way === "undo" ? "redo" : "undo";
  const stepped = await update(base.id, (kept) => {
    if (!taken || kept.revision !== base.revision) return undefined;
    const steps = { [way]: kept[way].slice(0, -1), [back]: [...kept[back], { content: kept.content, address }] };
    return revised(kept, { content: taken.content, ...steps });
  });
  return stepped && taken?.address;
}

/** @param {string} id @param {string} name */
export const rename = (id, name) => update(id, (kept) => ({ ...kept, name }));

/** @param {string} id */
export async function forget(id) {
  await transact("readwrite", async (...stores) => stores.forEach((store) => store.delete(id)));
  tellOtherTabs({ id, revision: Infinity });
}
