const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;

export function download(filename, blob) {
  const url = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href: url, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** Written in pure ASCII, which every editor saves unchanged whatever its code page. */
export function downloadJson(filename, data) {
  const text = JSON.stringify(data, null, 2).replace(/[^\0-\x7f]/g, escaped);
  download(filename, new Blob([text], { type: "application/json" }));
}
