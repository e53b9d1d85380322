// The player's mistakes as puzzles. The browser remembers which were solved and which were missed.

const STORAGE_PREFIX = "rokade puzzle ";
/** A puzzle that was missed comes back after so many others, and if it is missed again, after all. */
const RETURN_AFTER = 3;
/** @type {Map<string, string>} For a browser that stores nothing. */
const outcomesOfThisVisit = new Map();

/** @param {Puzzle} puzzle */
function outcomeOf({ key }) {
  try {
    return outcomesOfThisVisit.get(key) ?? localStorage.getItem(STORAGE_PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * @param {Puzzle} puzzle
 * @param {"solved" | "missed" | "new"} outcome
 */
function remember({ key }, outcome) {
  outcomesOfThisVisit.set(key, outcome);
  try {
    localStorage.setItem(STORAGE_PREFIX + key, outcome);
  } catch {
    // It is still remembered until the page is closed.
  }
}

/** Those that were missed, and then the new ones. */
function unsolvedPuzzles() {
  const unsolved = data.puzzles.filter((puzzle) => outcomeOf(puzzle) !== "solved");
  return [true, false].flatMap((wanted) => unsolved.filter((puzzle) => (outcomeOf(puzzle) === "missed") === wanted));
}

class PracticeView {
  constructor() {
    this.queue = unsolvedPuzzles();
    this.puzzle = this.queue[0] ?? data.puzzles[0];
    this.hasFailed = false;
    /** @type {Set<Puzzle>} */
    this.missed = new Set();
    this.isPromoting = false;
    this.chosen = "";
    /** @type {Attempt | null} The move that is on the board. */
    this.attempt = null;
    this.board = new Board((square) => this.choose(square));
    this.task = html("p");
    this.answer = html("p", { "aria-live": "polite" });
    this.choices = html("div", { class: "buttons" });
    this.card = html("section", {}, [this.task, this.answer, this.choices]);
    this.progress = html("p", { class: "faint" });
    this.element = html("div", { class: "study" }, [
      html("div", { class: "column" }, [this.board.element]),
      html("div", { class: "column" }, [this.card, this.progress, html("p", { class: "faint" }, [words.howToMove])]),
    ]);
    this.next();
  }

  next() {
    const puzzle = this.queue.shift();
    if (!puzzle) return this.tell("good", words.allSolved, [button(words.startOver, () => this.startOver())]);
    this.puzzle = puzzle;
    this.hasFailed = false;
    this.pose();
  }

  startOver() {
    for (const puzzle of data.puzzles) remember(puzzle, "new");
    this.queue = unsolvedPuzzles();
    this.next();
  }

  /** @param {string} message */
  pose(message = "") {
    const { step } = data.games[this.puzzle.place[0]].plies[this.puzzle.place[1]];
    const hadFocus = this.element.contains(document.activeElement);
    this.attempt = null;
    this.isPromoting = false;
    this.chosen = "";
    this.task.textContent = fill(words.task, { side: data.sides[moverOf(step)], move: numbered(step) });
    this.tell("", message, [button(words.reveal, () => this.reveal())]);
    if (hadFocus) this.board.focus();
  }

  /** @param {string} key */
  onKey(key) {
    const cancels = key === "Escape" && !this.attempt;
    if (cancels) this.pose();
    return cancels;
  }

  /** @param {string} square */
  choose(square) {
    if (this.attempt) return;
    if (this.isPromoting) this.pose();
    const starting = (/** @type {string} */ squares) => this.puzzle.attempts.filter(([step]) => step[2].startsWith(squares));
    const fitting = this.chosen ? starting(this.chosen + square) : [];
    if (fitting.length === 1) return this.judge(fitting[0]);
    if (fitting.length > 1) return this.askForPromotion(fitting);
    const isMover = starting(square).length > 0;
    if (this.chosen && !isMover) return this.pose(words.illegal);
    this.chosen = isMover && square !== this.chosen ? square : "";
    this.draw();
  }

  /** @param {Attempt[]} attempts */
  askForPromotion(attempts) {
    const choices = [..."qrbn"].flatMap((role) => attempts.filter(([step]) => step[2][4] === role)).map((attempt) => {
      const letter = moverOf(attempt[0]) === 0 ? attempt[0][2][4].toUpperCase() : attempt[0][2][4];
      return button(pieceImage(letter), () => this.judge(attempt), { "aria-label": data.pieces[letter] });
    });
    this.isPromoting = true;
    this.tell("", `${words.promote}:`, choices);
    this.focusSoon();
  }

  /** @param {Attempt} attempt */
  judge(attempt) {
    const [step, verdict] = attempt;
    const [best] = this.puzzle.attempts;
    this.attempt = attempt;
    if (verdict === null) {
      if (!this.hasFailed) remember(this.puzzle, "solved");
      this.conclude(fill(attempt === best ? words.right : words.rightButBest, { move: step[1], best: best[0][1] }));
    } else {
      this.fail();
      const choices = [button(words.retry, () => this.pose()), button(words.reveal, () => this.reveal())];
      this.tell("blunder", `${step[1]}? ${data.verdicts[verdict]}`, choices);
    }
    this.focusSoon();
  }

  reveal() {
    this.fail();
    [this.attempt] = this.puzzle.attempts;
    this.conclude(fill(words.answer, { move: this.attempt[0][1] }));
    const { step, remark } = data.games[this.puzzle.place[0]].plies[this.puzzle.place[1]];
    this.answer.append(html("br"), `${numbered(step)}${remark?.sign} ${remark?.text}`);
  }

  fail() {
    if (!this.hasFailed) this.queue.splice(this.missed.has(this.puzzle) ? Infinity : RETURN_AFTER, 0, this.puzzle);
    this.missed.add(this.puzzle);
    this.hasFailed = true;
    remember(this.puzzle, "missed");
  }

  /** @param {string} message */
  conclude(message) {
    const [game, ply] = this.puzzle.place;
    const link = html("a", { href: gameLink(game, ply + 1) }, [words.seeGame]);
    const choices = [button(words.nextPuzzle, () => this.next()), link];
    this.tell("good", this.hasFailed ? `${message} ${words.comesBack}` : message, choices);
  }

  /** After the press that made the move, which would take the focus back. */
  focusSoon() {
    setTimeout(() => this.choices.querySelector("button")?.focus({ preventScroll: true }));
  }

  /**
   * @param {string} mark
   * @param {string} message
   * @param {HTMLElement[]} choices
   */
  tell(mark, message, choices) {
    const count = (/** @type {string} */ outcome) => data.puzzles.filter((it) => outcomeOf(it) === outcome).length;
    this.card.className = `card remark ${mark}`;
    this.answer.replaceChildren(...(message ? [html("strong", {}, [message])] : []));
    replaceButtons(this.choices, choices, this.board.element);
    this.progress.textContent = fill(words.progress, { solved: count("solved"), missed: count("missed"), all: data.puzzles.length });
    this.draw();
  }

  draw() {
    const { puzzle, attempt, chosen } = this;
    const game = data.games[puzzle.place[0]];
    const steps = game.plies.slice(0, puzzle.place[1]).map((ply) => ply.step);
    const viewer = moverOf(puzzle.attempts[0][0]);
    if (attempt) {
      /** @type {Arrow[]} */
      const arrows = [
        { kind: attempt[1] === null ? "better" : "played", squares: attempt[0][2] },
        { kind: "threat", squares: attempt[2] },
      ];
      return this.board.show({ start: game.start, steps: [...steps, attempt[0]], viewer, arrows });
    }
    const moves = puzzle.attempts.map(([step]) => step[2]).filter((squares) => chosen && squares.startsWith(chosen));
    this.board.show({ start: game.start, steps, viewer, chosen, targets: moves.map((squares) => squares.slice(2, 4)) });
  }
}
