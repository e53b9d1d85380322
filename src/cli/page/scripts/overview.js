// Many games at a glance: the player's summary, and the list of games.

/** The trend is the mean of this share of the games, around each one. */
const TREND_SHARE = 0.15;

/** @param {Row} row */
function summaryRow({ label, value, share, note, place }) {
  const cells = [html("span", {}, [label]), html("strong", {}, [value])];
  if (share !== null) cells.push(html("div", { class: "bar" }, [html("span", { style: `width: ${share}%` })]));
  if (note && place) cells.push(html("a", { class: "faint", href: gameLink(place[0], place[1] + 1) }, [note]));
  else if (note) cells.push(html("span", { class: "faint" }, [note]));
  return html("div", { class: "row" }, cells);
}

function timelineChart() {
  const games = data.timeline;
  const reach = Math.ceil((games.length * TREND_SHARE) / 2);
  const sums = [0];
  for (const [, accuracy] of games) sums.push(sums[sums.length - 1] + accuracy);
  const trend = games.map((_, at) => {
    const [first, end] = [Math.max(0, at - reach), Math.min(games.length, at + reach + 1)];
    return `${at} ${100 - (sums[end] - sums[first]) / (end - first)}`;
  });
  const dots = games.map(([date, accuracy, worded], at) =>
    svg("path", { class: "dot", d: `M${at} ${100 - accuracy}h0` }, [svg("title", {}, [`${date ?? at + 1}: ${worded}`])]),
  );
  const last = games.length - 1;
  const grid = svg("path", { class: "grid", d: [0, 50, 100].map((y) => `M0 ${y}H${last}`).join("") });
  const frame = { class: "timeline", viewBox: `0 0 ${last} 100`, preserveAspectRatio: "none", role: "img" };
  const labels = (/** @type {(string | number)[]} */ all) => all.map((label) => html("span", {}, [String(label)]));
  return html("section", { class: "card wide" }, [
    html("h3", {}, [words.timeline]),
    html("div", { class: "plot" }, [
      html("div", { class: "axis upright faint" }, labels([100, 50, 0])),
      svg("svg", { ...frame, "aria-label": words.timeline }, [grid, ...dots, svg("path", { class: "trend", d: `M${trend.join("L")}` })]),
      html("span"),
      html("div", { class: "axis faint" }, labels([0, last].map((at) => games[at][0] ?? at + 1))),
    ]),
  ]);
}

/**
 * @param {Summary} summary
 * @returns {View}
 */
function summaryView({ title, lead, sections }) {
  const cards = sections.map(({ heading, rows }) =>
    html("section", { class: "card" }, [html("h3", {}, [heading]), ...rows.map(summaryRow)]),
  );
  const chart = data.timeline.length > 1 ? [timelineChart()] : [];
  const body = html("div", { class: "sections" }, [...chart, ...cards]);
  return { element: html("div", {}, [html("h2", {}, [title]), html("p", {}, [lead]), body]) };
}

/** @returns {View} */
function gamesView() {
  const rows = data.games.map((game, index) => {
    const sides = game.side === null ? [0, 1] : [game.side];
    const name = [
      html("a", { href: gameLink(index, 0) }, [game.players.join(" – ")]),
      html("div", { class: "faint" }, [[game.name, game.date].filter(Boolean).join(" · ")]),
    ];
    const figures = [game.accuracies, game.blunders].map((bySide) => sides.map((side) => bySide[side] ?? "–").join(" / "));
    return html("tr", {}, [html("td", {}, name), ...[game.result, ...figures].map((cell) => html("td", {}, [cell]))]);
  });
  const headings = [words.game, words.result, words.accuracy, words.blunders].map((it) => html("th", { scope: "col" }, [it]));
  const table = html("table", {}, [html("thead", {}, [html("tr", {}, headings)]), html("tbody", {}, rows)]);
  return { element: html("section", { class: "card" }, [table]) };
}
