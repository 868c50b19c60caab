// Text goes into the page only as text nodes, never as HTML.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const grouped = (number) => number.toLocaleString("en");
export const embedded = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

const TIME_STYLES = {
  full: { dateStyle: "medium", timeStyle: "short" },
  week: { weekday: "short", hour: "numeric", minute: "2-digit" },
};
export const localTime = (iso, style) => new Date(iso).toLocaleString([], TIME_STYLES[style]);

function controlsThatUse(key) {
  if (key.length > 1) return "input, select, pre, .scroll";
  if (key === " ") return "select, button, summary";
  return /\d/.test(key) ? "select, [type=number]" : "select";
}

// Calls the handler of a pressed key, unless the key is meant for a control or for the browser.
export function onKeys(handlers) {
  document.addEventListener("keydown", (event) => {
    const handler = handlers[event.key.toLowerCase()];
    if (!handler || event.ctrlKey || event.metaKey || event.altKey || event.target.closest(controlsThatUse(event.key))) return;
    event.preventDefault();
    handler(event);
  });
}
