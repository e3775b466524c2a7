// The script of the served board.

import { isLong } from "./addresses.js";
import { navigateWith } from "./gestures.js";

/** A file, and keys that are too many for an address, are posted. */
navigateWith((url, { signal, file, isStream }) => {
  const headers = { Accept: isStream ? "application/x-ndjson" : "text/html; for=script" };
  if (!file && !isLong(url)) return fetch(url, { signal, headers, cache: "no-store" });
  const body = new FormData();
  for (const [key, value] of url.searchParams) body.append(key, value);
  if (file) body.append("file", file, "file");
  return fetch(url.pathname, { signal, headers, method: "POST", body });
});
