// What every page has: its data, and a way to make elements in which text stays text.

function unpacked(value) {
  if (value === null || typeof value !== "object") return value;
  if (value.typedArray) return typedArray(...value.typedArray);
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    if (typeof value[key] === "object") value[key] = unpacked(value[key]);
  }
  return value;
}

function typedArray(type, base64) {
  const characters = atob(base64);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return new window[`${type[0].toUpperCase()}${type.slice(1)}Array`](bytes.buffer);
}

const byId = (id) => document.getElementById(id);

const DATA = unpacked(JSON.parse(byId("data").textContent));
byId("data").remove();

// element("button", { class: "row", onclick, style: { color } }, "text", child, [more])
function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [key, value] of Object.entries(properties)) {
    if (key === "style") Object.assign(made.style, value);
    else if (key.startsWith("on")) made.addEventListener(key.slice(2), value);
    else if (value !== null && value !== undefined) made.setAttribute(key, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child !== null && child !== undefined && child !== false) made.append(child);
  }
  return made;
}
