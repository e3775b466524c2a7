// A whole match against the computer in a page, with the npm package and no server.
import { Level, openSolver, Rank, Seat, Suit } from "manille-solver";

const solver = await openSolver({ url: new URLSearchParams(location.search).get("service") ?? undefined });

/** @param {string} tag @param {string} text */
const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/** @param {string} id @param {(Node | string)[]} content */
const show = (id, ...content) => document.getElementById(id)?.replaceChildren(...content);

const game = {
  rules: { variant: "manillen" },
  seed: crypto.getRandomValues(new BigUint64Array(1))[0],
  leader: Seat.WEST,
  computers: [Seat.NORTH, Seat.EAST, Seat.WEST],
  level: Level.QUICK,
};

/** @param {string[]} actions All that has been said and played. */
async function playOn(actions) {
  show("choices");
  const { history, view, actions: choices, sheet } = await solver.playGame({ ...game, actions });
  const soFar = history.map((turn) => turn.action);
  show("log", ...history.slice(-8).map((turn) => element("li", `${Seat[turn.seat]}: ${turn.action}`)));
  show("hand", view?.hand.map((card) => `${Rank[card.rank]} of ${Suit[card.suit]}`).join(", ") ?? "");
  show("score", `${sheet?.winner ? "Final score" : "Score"}: ${sheet?.total?.ns} to ${sheet?.total?.ew}`);
  const buttons = choices.map((choice) => element("button", choice));
  for (const button of buttons) button.onclick = () => playOn([...soFar, button.textContent]);
  show("choices", ...buttons);
}

await playOn([]);
