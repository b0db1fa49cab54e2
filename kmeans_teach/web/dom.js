// Making elements. Text goes in as text nodes, never as markup.

function make(tag, name, ...children) {
  const node = document.createElement(tag);
  if (name) node.className = name;
  node.append(...children);
  return node;
}

function svg(tag, attributes, ...children) {
  const node = labelled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  node.append(...children);
  return node;
}

function styled(node, style) {
  Object.assign(node.style, style);
  return node;
}

function labelled(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function put(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function fromBase64(text) {
  const letters = atob(text), bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

// Python sends a long array as { Float32Array: "its bytes in base64" }.
function unpack(value) {
  if (Array.isArray(value)) return value.map(unpack);
  if (value === null || typeof value !== "object") return value;
  const entries = Object.entries(value);
  const Type = { Float32Array, Uint8Array, Uint16Array, Uint32Array }[entries[0]?.[0]];
  if (Type) return new Type(fromBase64(entries[0][1]).buffer);
  return Object.fromEntries(entries.map(([key, part]) => [key, unpack(part)]));
}
