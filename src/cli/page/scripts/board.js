// The board: pieces, marks and arrows. A position is a list of letters, from a1 to h8.

/** @typedef {{kind: "played" | "better" | "threat", squares: string}} Arrow */
/** @typedef {{start: string, steps: Step[], viewer: number, arrows?: Arrow[], chosen?: string, targets?: string[]}} Scene */

/** @param {string} name */
function ordinalOf(name) {
  return name.charCodeAt(0) - "a".charCodeAt(0) + 8 * (Number(name[1]) - 1);
}

/** @param {number} ordinal */
function nameOf(ordinal) {
  return "abcdefgh"[ordinal % 8] + (Math.floor(ordinal / 8) + 1);
}

/**
 * Turns a square's ordinal into its place on the screen, counted row by row, and back.
 * @param {number} index
 * @param {number} viewer
 */
function turned(index, viewer) {
  return index ^ (viewer === 0 ? 0o70 : 0o07);
}

/** @param {Scene} scene */
function positionOf({ start, steps }) {
  const pieces = [...start];
  let check = "";
  for (const step of steps) {
    check = "";
    for (const [, square, letter] of step[3].matchAll(/(..)(.)/g)) {
      if (letter === "+") check = square;
      else pieces[ordinalOf(square)] = letter;
    }
  }
  return { pieces, check };
}

/** @param {string} letter */
function pieceImage(letter) {
  const side = letter === letter.toLowerCase() ? "black" : "white";
  const shape = svg("use", { href: `#piece-${letter.toLowerCase()}` });
  return svg("svg", { class: `piece ${side}`, "aria-hidden": "true" }, [shape]);
}

/**
 * @param {Arrow} arrow
 * @param {number} viewer
 */
function arrowImage({ kind, squares }, viewer) {
  const [[x, y], [toX, toY]] = [0, 2].map((at) => {
    const place = turned(ordinalOf(squares.slice(at)), viewer);
    return [(place % 8) + 0.5, Math.floor(place / 8) + 0.5];
  });
  const tip = Math.hypot(toX - x, toY - y) - 0.12;
  const neck = tip - 0.38;
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const d = `M.22 -.075H${neck}V-.24L${tip} 0L${neck} .24V.075H.22z`;
  return svg("path", { class: kind, d, transform: `translate(${x} ${y}) rotate(${degrees})` });
}

class Board {
  /** @param {((square: string) => void) | null} choose is told of each square that the player picks */
  constructor(choose) {
    this.viewer = 0;
    this.arrows = svg("svg", { class: "arrows", viewBox: "0 0 8 8", "aria-hidden": "true" });
    this.squares = Array.from({ length: 64 }, () => html(choose ? "button" : "div"));
    const attributes = { class: choose ? "board playable" : "board", role: choose ? "group" : "img" };
    this.element = html("div", { ...attributes, "aria-label": words.board }, [...this.squares, this.arrows]);
    if (choose) this.listen(choose);
  }

  /** @param {Scene} scene */
  show(scene) {
    const { pieces, check } = positionOf(scene);
    const last = scene.steps.at(-1)?.[2] ?? "";
    this.viewer = scene.viewer;
    this.squares.forEach((square, place) => {
      const ordinal = turned(place, scene.viewer);
      const [name, letter] = [nameOf(ordinal), pieces[ordinal]];
      const marks = {
        square: true,
        dark: (ordinal + Math.floor(ordinal / 8)) % 2 === 0,
        last: [last.slice(0, 2), last.slice(2, 4)].includes(name),
        check: name === check,
        chosen: name === scene.chosen,
        target: scene.targets?.includes(name),
      };
      square.className = Object.entries(marks).flatMap(([mark, isOn]) => (isOn ? [mark] : [])).join(" ");
      const [file, rank] = [place >= 56 ? name[0] : "", place % 8 === 0 ? name[1] : ""];
      Object.assign(square.dataset, { square: name, piece: letter, file, rank });
      square.setAttribute("aria-label", `${name}, ${data.pieces[letter] ?? words.empty}`);
      square.replaceChildren(...(letter === "." ? [] : [pieceImage(letter)]));
    });
    const arrows = (scene.arrows ?? []).filter((arrow) => arrow.squares);
    this.arrows.replaceChildren(...arrows.map((arrow) => arrowImage(arrow, scene.viewer)));
  }

  /** Gives the keyboard to the square that had it last. */
  focus() {
    this.squares.find((square) => square.tabIndex === 0)?.focus({ preventScroll: true });
  }

  /**
   * A move is two clicks, a drag, or two presses of Enter. The board is one stop for Tab.
   * @param {(square: string) => void} choose
   */
  listen(choose) {
    /** @param {number} place */
    const pick = (place) => choose(nameOf(turned(place, this.viewer)));
    let pressed = -1;
    this.squares.forEach((square, place) => {
      square.tabIndex = place === 52 ? 0 : -1;
      square.addEventListener("focus", () => this.squares.forEach((it) => (it.tabIndex = it === square ? 0 : -1)));
      square.addEventListener("click", (event) => event.detail === 0 && pick(place));
      square.addEventListener("pointerdown", (event) => event.button === 0 && pick((pressed = place)));
      square.addEventListener("keydown", (event) => {
        const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 }[event.key];
        if (!step || event.altKey) return;
        event.preventDefault();
        if (Math.abs(step) === 8 || (place + step) >> 3 === place >> 3) this.squares[place + step]?.focus();
      });
    });
    this.element.addEventListener("pointerup", (event) => {
      const released = this.squares.findIndex((it) => it === document.elementFromPoint(event.clientX, event.clientY));
      if (pressed >= 0 && released >= 0 && released !== pressed) pick(released);
      pressed = -1;
    });
  }
}
