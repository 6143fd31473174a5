// JSON in localStorage. Where a browser forbids that, values last until the page is closed.

const fallback = new Map();

export function recall(name) {
  if (fallback.has(name)) return fallback.get(name);
  try {
    return JSON.parse(localStorage.getItem(`uno13.${name}`));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`uno13.${name}`);
    else localStorage.setItem(`uno13.${name}`, JSON.stringify(value));
  } catch {
    fallback.set(name, value);
  }
}
