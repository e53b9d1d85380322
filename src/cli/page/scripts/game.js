// One game: the board, what is said of each move, the chart of chances, and the list of moves.

const SWIPE_PIXELS = 40;
const ICONS = {
  first: "M6 5v14M18 5l-8 7l8 7",
  previous: "M15 5l-8 7l8 7",
  next: "M9 5l8 7l-8 7",
  last: "M18 5v14M6 5l8 7l-8 7",
  flip: "M8 20V4L4 8M16 4v16l4-4",
};

class GameView {
  /**
   * @param {number} index
   * @param {number} plies
   */
  constructor(index, plies) {
    this.index = index;
    this.game = data.games[index];
    this.viewer = this.game.side ?? 0;
    this.plies = 0;
    /** @type {{kind: "better" | "reply", steps: Step[], shown: number} | null} A line off the game. */
    this.branch = null;
    this.board = new Board(null);
    this.players = [html("div", { class: "player" }), html("div", { class: "player" })];
    this.said = html("div", { "aria-live": "polite" });
    this.choices = html("div", { class: "buttons" });
    this.remark = html("section", {}, [this.said, this.choices]);
    this.cursor = svg("path", { class: "cursor" });
    this.chart = this.makeChart();
    this.moveButtons = this.game.plies.map((ply, at) => this.makeMoveButton(ply, at));
    this.moves = this.makeMoveList();
    this.nextButton = this.makeControl("next", () => this.step(1));
    this.element = this.layOut();
    this.listenForSwipes();
    this.goTo(plies);
  }

  layOut() {
    const { name, date, result } = this.game;
    const controls = html("div", { class: "buttons controls" }, [
      this.makeControl("first", () => this.goTo(0)),
      this.makeControl("previous", () => this.step(-1)),
      this.nextButton,
      this.makeControl("last", () => this.goTo(Infinity)),
      this.makeControl("flip", () => this.flip()),
    ]);
    return html("div", { class: "study" }, [
      html("div", { class: "column" }, [this.players[0], this.board.element, this.players[1], controls]),
      html("div", { class: "column" }, [
        html("h2", { class: "faint" }, [[name, date, result].filter(Boolean).join(" · ")]),
        this.remark,
        this.chart,
        this.moves,
        html("p", { class: "faint keys" }, [words.keys]),
      ]),
    ]);
  }

  /**
   * @param {keyof typeof ICONS} name
   * @param {() => void} action
   */
  makeControl(name, action) {
    const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, [svg("path", { d: ICONS[name] })]);
    return button(icon, action, { "aria-label": words[name], title: words[name] });
  }

  makeChart() {
    const { plies } = this.game;
    const width = Math.max(plies.length, 1);
    const points = plies.map((ply, at) => `L${at + 1} ${100 - ply.chance}`).join("");
    const dots = plies.flatMap(({ remark, chance }, at) =>
      remark?.judgement === "mistake" || remark?.judgement === "blunder"
        ? [svg("path", { class: `dot ${remark.judgement}`, d: `M${at + 1} ${100 - chance}h0` })]
        : [],
    );
    const area = svg("path", { class: "area", d: `M0 104V${100 - (plies[0]?.chance ?? 50)}${points}V104z` });
    const even = svg("path", { class: "even", d: `M0 50H${width}` });
    const slider = { role: "slider", tabindex: 0, "aria-label": words.chart, "aria-valuemin": 0, "aria-valuemax": width };
    const frame = { class: "chart", viewBox: `0 -4 ${width} 108`, preserveAspectRatio: "none" };
    const chart = svg("svg", { ...frame, ...slider }, [svg("title", {}, [words.chart]), area, even, this.cursor, ...dots]);
    chart.addEventListener("click", (event) => {
      const box = chart.getBoundingClientRect();
      this.goTo(Math.round(((event.clientX - box.left) / box.width) * width));
    });
    return chart;
  }

  /**
   * @param {Ply} ply
   * @param {number} at
   */
  makeMoveButton({ step, remark }, at) {
    const marks = [moverOf(step) === 1 ? "second" : "", remark ? `marked ${remark.judgement ?? "good"}` : ""];
    return button(step[1] + (remark?.sign ?? ""), () => this.goTo(at + 1), { class: marks.join(" "), tabindex: -1 });
  }

  makeMoveList() {
    const cells = this.game.plies.flatMap(({ step }, at) =>
      at === 0 || moverOf(step) === 0
        ? [html("span", { class: "faint" }, [step[0].replace("...", ".")]), this.moveButtons[at]]
        : [this.moveButtons[at]],
    );
    return html("section", { class: "card moves", "aria-label": words.moves }, cells);
  }

  listenForSwipes() {
    let start = NaN;
    this.board.element.addEventListener("pointerdown", (event) => (start = event.clientX));
    this.board.element.addEventListener("pointerup", (event) => {
      if (Math.abs(event.clientX - start) >= SWIPE_PIXELS) this.step(event.clientX < start ? 1 : -1);
      start = NaN;
    });
  }

  /** @param {string} key */
  onKey(key) {
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      arrowleft: () => this.step(-1),
      arrowright: () => this.step(1),
      home: () => this.goTo(0),
      end: () => this.goTo(Infinity),
      escape: () => this.goTo(this.plies),
      n: () => this.goTo(this.nextFault() || this.plies),
      b: () => this.enter("better"),
      r: () => this.enter("reply"),
      f: () => this.flip(),
    };
    const action = actions[key.toLowerCase()];
    action?.();
    return action !== undefined;
  }

  /** @param {number} plies */
  goTo(plies) {
    this.plies = Math.max(0, Math.min(plies, this.game.plies.length));
    this.branch = null;
    history.replaceState(null, "", gameLink(this.index, this.plies));
    this.draw();
  }

  /** @param {number} direction */
  step(direction) {
    if (!this.branch) return this.goTo(this.plies + direction);
    this.branch.shown = Math.min(this.branch.shown + direction, this.branch.steps.length);
    if (this.branch.shown === 0) this.branch = null;
    this.draw();
  }

  /** @param {"better" | "reply"} kind */
  enter(kind) {
    const steps = this.game.plies[this.plies - 1]?.remark?.[kind];
    if (steps?.length) this.branch = { kind, steps, shown: 1 };
    this.draw();
  }

  flip() {
    this.viewer = 1 - this.viewer;
    this.draw();
  }

  /** The plies up to and with the player's next fault, or 0 if there is none. */
  nextFault() {
    const { plies, side } = this.game;
    return 1 + plies.findIndex(
      ({ remark, step }, at) => at >= this.plies && remark?.judgement && (side ?? moverOf(step)) === moverOf(step),
    );
  }

  /** @returns {Arrow[]} */
  arrows() {
    const ply = this.game.plies[this.plies - 1];
    if (this.branch || !ply?.remark?.judgement) return [];
    return [
      { kind: "played", squares: ply.step[2] },
      { kind: "better", squares: ply.remark.better[0][2] },
      { kind: "threat", squares: ply.remark.reply[0]?.[2] ?? "" },
    ];
  }

  draw() {
    const { game, branch, viewer } = this;
    const played = game.plies.slice(0, this.plies - (branch?.kind === "better" ? 1 : 0)).map((ply) => ply.step);
    const steps = [...played, ...(branch?.steps.slice(0, branch.shown) ?? [])];
    this.board.show({ start: game.start, steps, viewer, arrows: this.arrows() });
    [1 - viewer, viewer].forEach((side, place) => {
      const name = game.players[side] === "?" ? data.sides[side] : game.players[side];
      this.players[place].replaceChildren(html("strong", {}, [name]), html("span", { class: "faint" }, [game.summaries[side]]));
    });
    this.cursor.setAttribute("d", `M${this.plies} -4V104`);
    this.chart.setAttribute("aria-valuenow", String(this.plies));
    this.drawRemark();
    this.moves.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.moveButtons[this.plies - 1];
    current?.setAttribute("aria-current", "step");
    this.moves.scrollTop = current ? current.offsetTop - this.moves.clientHeight / 2 : 0;
  }

  drawRemark() {
    const { branch } = this;
    const ply = this.game.plies.at(this.plies > 0 ? this.plies - 1 : Infinity);
    const remark = ply?.remark;
    const mark = branch?.kind === "better" ? "good" : remark ? (remark.judgement ?? "good") : "";
    this.remark.className = `card remark ${mark}`;
    if (branch) {
      const line = branch.steps.flatMap((step, at) => {
        const name = at === 0 || moverOf(step) === 0 ? numbered(step) : step[1];
        return [at + 1 === branch.shown ? html("strong", {}, [name]) : name, " "];
      });
      this.said.replaceChildren(html("h3", {}, [words[`${branch.kind}Line`]]), html("p", {}, line));
    } else {
      const name = ply ? numbered(ply.step) + (remark?.sign ?? "") : words.start;
      const { comment } = ply ?? this.game;
      const keys = this.arrows().filter((arrow) => arrow.squares);
      this.said.replaceChildren(
        html("h3", {}, [name, html("span", { class: "faint" }, [ply?.standing ?? ""])]),
        html("p", {}, remark ? [remark.text] : []),
        html("p", { class: "comment" }, comment ? [comment] : []),
        html("p", { class: "faint" }, keys.map(({ kind }) => html("span", { class: `key ${kind}` }, [words[kind]]))),
      );
    }
    const choices = [
      branch && button(words.back, () => this.goTo(this.plies)),
      !branch && remark?.better.length && button(words.showBetter, () => this.enter("better")),
      !branch && remark?.reply.length && button(words.showReply, () => this.enter("reply")),
      !branch && this.nextFault() && button(words.nextFault, () => this.goTo(this.nextFault())),
    ];
    replaceButtons(this.choices, choices.filter((choice) => choice instanceof HTMLElement), this.nextButton);
  }
}
