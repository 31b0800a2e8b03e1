// Builds the page's words. They go in as text nodes only, so nothing from a file can become markup.

/** @typedef {Node | string} Content */

/** @param {string} id */
export const element = id => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const input = id => /** @type {HTMLInputElement} */ (element(id));

/** @param {string} tag with a class after a dot, if any @param {Content[]} contents */
export function make(tag, ...contents) {
  const [name, className] = tag.split(".");
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...contents);
  return made;
}

/**
 * A button that goes to an object, a frame, or both. main.js acts on it.
 * @param {{object?: number, frame?: number}} goal
 * @param {Content[]} contents
 */
export function link(goal, ...contents) {
  const button = make("button.link", ...contents);
  Object.assign(button.dataset, goal);
  return button;
}

/**
 * Gives a node these children by changing those that it has. Replacing them would lose the focus,
 * the scroll position, and any click that is under way during play.
 * @param {Node} parent
 * @param {Node[]} children
 */
export function fill(parent, children) {
  const olds = [...parent.childNodes];
  children.forEach((child, index) => {
    const old = olds[index];
    if (!old) parent.appendChild(child);
    else if (old.nodeName !== child.nodeName) old.replaceWith(child);
    else if (old.isEqualNode(child)) return;
    else if (old instanceof HTMLElement && child instanceof HTMLElement) copyElement(child, old);
    else old.nodeValue = child.nodeValue;
  });
  for (const spare of olds.slice(children.length)) spare.remove();
}

/** @param {HTMLElement} from @param {HTMLElement} to */
function copyElement(from, to) {
  for (const name of to.getAttributeNames()) if (!from.hasAttribute(name)) to.removeAttribute(name);
  for (const {name, value} of from.attributes) {
    if (name === "style") to.style.cssText = value;  // the page's policy forbids the attribute
    else to.setAttribute(name, value);
  }
  fill(to, [...from.childNodes]);
}

/** @param {string} id @param {Content[]} contents */
export const show = (id, ...contents) => fill(element(id), [...make("p", ...contents).childNodes]);
