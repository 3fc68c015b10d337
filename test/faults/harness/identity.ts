const byContent = new Map();
const byObject = new WeakMap();

function plain(key, value) {
  const original = this[key];
  if (original instanceof Uint8Array) return Buffer.from(original).toString('base64');
  if (original instanceof Map) return [...original].map(([name, entry]) => `${name} ${idOf(entry)}`).sort();
  return original instanceof Error || typeof original === 'function' ? original.name : value;
}

/** A number that two objects share exactly when they have the same content. They must not change afterwards. */
export function idOf(object) {
  if (object === undefined) return 0;
  let id = byObject.get(object);
  if (id === undefined) {
    const content = JSON.stringify(object, plain);
    id = byContent.get(content) ?? byContent.size + 1;
    byContent.set(content, id);
    byObject.set(object, id);
  }
  return id;
}

/** Returns a function that works out the value for each key once. */
export function cache() {
  const values = new Map();
  return (key, compute) => {
    if (!values.has(key)) values.set(key, compute());
    return values.get(key);
  };
}
