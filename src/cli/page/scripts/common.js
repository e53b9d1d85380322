// The page's data, as data.rs writes it, and what all views are built with.

/** @typedef {[number: string, notation: string, squares: string, changes: string]} Step */
/** @typedef {{judgement: string | null, sign: string, text: string, better: Step[], reply: Step[]}} Remark */
/** @typedef {{step: Step, chance: number, standing: string, remark?: Remark, comment?: string}} Ply */
/**
 * @typedef {{name: string, players: string[], result: string, date: string | null, side: number | null,
 *   summaries: string[], accuracies: (string | null)[], blunders: number[], start: string,
 *   comment: string, plies: Ply[]}} Game
 */
/** @typedef {[step: Step, verdict: number | null, reply: string]} Attempt */
/** @typedef {{key: string, place: [number, number], attempts: Attempt[]}} Puzzle */
/** @typedef {{label: string, value: string, share: number | null, note: string | null, place: number[] | null}} Row */
/** @typedef {{title: string, lead: string, sections: {heading: string, rows: Row[]}[]}} Summary */
/** @typedef {{element: HTMLElement, onKey?: (key: string) => boolean}} View */

/**
 * @type {{words: Record<string, string>, pieces: Record<string, string>, sides: string[], games: Game[],
 *   puzzles: Puzzle[], verdicts: string[], summary: Summary | null, timeline: [string | null, number, string][]}}
 */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const words = data.words;

/**
 * A sentence with its gaps filled in.
 * @param {string} sentence
 * @param {Record<string, string | number>} values
 */
function fill(sentence, values) {
  return sentence.replace(/<(\w+)>/g, (_, name) => String(values[name]));
}

/**
 * Strings among the children become text, and never markup.
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) element.append(child);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function html(tag, attributes = {}, children = []) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes = {}, children = []) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Node | string} content
 * @param {() => void} action
 * @param {Record<string, string | number>} attributes
 */
function button(content, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, [content]);
  element.addEventListener("click", action);
  return element;
}

/**
 * Replaces a row of buttons without losing the keyboard's place.
 * @param {HTMLElement} row
 * @param {HTMLElement[]} buttons
 * @param {HTMLElement} fallback where the focus goes if the row is now empty
 */
function replaceButtons(row, buttons, fallback) {
  const focused = row.querySelector(":focus");
  row.replaceChildren(...buttons);
  const same = buttons.find((each) => each.textContent === focused?.textContent);
  if (focused) (same ?? buttons[0] ?? fallback).focus({ preventScroll: true });
}

/** @param {Step} step */
function numbered(step) {
  return step[0] + step[1];
}

/**
 * 0 for White's move, and 1 for Black's.
 * @param {Step} step
 */
function moverOf(step) {
  return step[0].endsWith("...") ? 1 : 0;
}

/**
 * @param {number} game
 * @param {number} plies
 */
function gameLink(game, plies) {
  return `#game/${game + 1}/${plies}`;
}
