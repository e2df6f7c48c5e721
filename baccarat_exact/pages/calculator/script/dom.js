// Text reaches the page only as text nodes and attribute values, so none of it can be markup.

/**
 * Return the element that a selector matches, which must be of this kind.
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @param {ParentNode} within
 */
export function queryAs(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new TypeError(`${selector} is no ${kind.name}`);
  return found;
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function query(selector, within = document) {
  return queryAs(selector, HTMLElement, within);
}

/**
 * Set the text of some elements. One that already has its text is left alone, which saves a layout.
 * @param {ParentNode} within
 * @param {Record<string, string>} texts Each key is a selector.
 */
export function setTexts(within, texts) {
  for (const [selector, text] of Object.entries(texts)) {
    const element = query(selector, within);
    if (element.textContent !== text) element.textContent = text;
  }
}

/**
 * Handle a button's clicks while it is not `aria-disabled`. That attribute is used in place of
 * `disabled`, which would drop the keyboard's focus from a key that was just pressed.
 * @param {HTMLElement} button
 * @param {() => void} action
 */
export function onPress(button, action) {
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") action();
  });
}

/**
 * Return a new copy of what a template holds.
 * @param {string} selector
 */
export function cloneTemplate(selector) {
  return document.importNode(queryAs(selector, HTMLTemplateElement).content, true);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} Kind
 * @param {Kind} element
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}
