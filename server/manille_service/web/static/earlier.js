// Earlier releases kept matches and tried lines in the local storage. They become documents.

import { add, freshId } from "./documents.js";
import { stored, unstore } from "./storage.js";

/** @typedef {{ title: string, score: string, query: string, deals: number, isOver: boolean, time: number }} Match */
/** @typedef {{ id: string, game: string, lines: string[] }} Tree */

export async function takeOver() {
  for (const { title, score, query, deals, isOver, time } of stored("", /** @type {Match[]} */ ([]))) {
    const facts = { title, summary: score, is_open: !isOver, has_review: deals > 0, time };
    await add({ id: freshId(), kind: "match", content: query, ...facts });
  }
  for (const { id, game, lines } of stored("lines", /** @type {Tree[]} */ ([]))) {
    const keys = new URLSearchParams([...new URLSearchParams(id), ["play", game], ...lines.map((line) => ["lines", line])]);
    await add({ id: freshId(), kind: "study", content: `?${keys}`, title: keys.get("variant") ?? "", summary: keys.get("deal") ?? "" });
  }
  ["", "lines"].forEach(unstore);
}
