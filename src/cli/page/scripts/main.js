// The address after # says which view is shown, so the browser's Back button works.

const hasOneGame = data.games.length === 1;
const tabs = [
  { name: "summary", label: words.summary, isThere: data.summary !== null },
  { name: hasOneGame ? "game" : "games", label: hasOneGame ? words.game : words.games, isThere: true },
  { name: "practice", label: words.practice, isThere: data.puzzles.length > 0 },
].filter((tab) => tab.isThere);

/** @type {View | null} */
let view = null;

/**
 * @param {string} name
 * @param {number[]} numbers
 * @returns {View}
 */
function viewNamed(name, [game, plies]) {
  if (name === "summary" && data.summary) return summaryView(data.summary);
  if (name === "practice") return new PracticeView();
  if (name === "game") return new GameView(data.games[game - 1] ? game - 1 : 0, plies || 0);
  return gamesView();
}

function showView() {
  const [asked, ...numbers] = location.hash.slice(1).split("/");
  const name = asked === "game" || tabs.some((tab) => tab.name === asked) ? asked : tabs[0].name;
  const isFirst = view === null;
  view = viewNamed(name, numbers.map((number) => parseInt(number, 10)));
  const links = tabs.map((tab) =>
    html("a", { href: `#${tab.name}`, ...(tab.name.startsWith(name) && { "aria-current": "page" }) }, [tab.label]),
  );
  document.querySelector("nav")?.replaceChildren(...links);
  document.querySelector("main")?.replaceChildren(view.element);
  if (view instanceof GameView) view.draw();
  if (!isFirst) document.querySelector("main")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

addEventListener("hashchange", showView);
addEventListener("keydown", (event) => {
  if (!(event.altKey || event.ctrlKey || event.metaKey) && view?.onKey?.(event.key)) event.preventDefault();
});
showView();
