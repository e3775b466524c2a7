// A whole match against the computer in a page, with the npm package and no server.
import { Level, openSolver, Rank, Seat, Suit } from "manille-solver";

const solver = await openSolver({ url: new URLSearchParams(location.search).get("service") ?? undefined });

/** @param {string} tag @param {string} text */
const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/** @param {string} id @param {(Node | string)[]} content */
const show = (id, ...content) => document.getElementById(id)?.replaceChildren(...content);

/** @param {import("manille-solver").Card} [card] */
const named = (card) => (card ? `${Rank[card.rank]} of ${Suit[card.suit]}` : "");

/** @param {Parameters<typeof solver.playGame>[0]} request */
async function playOn(request) {
  show("choices");
  const { state, history, view, table, actions, isSettled, sheet } = await solver.playGame(request);
  const gone = view?.play.map(named);
  show("log", ...history.map((turn) => element("li", `${Seat[turn.seat]}: ${turn.action}`)));
  show("trick", table?.trick.map(({ seat, card }) => `${Seat[seat]} played ${named(card)}`).join(", ") ?? "");
  show("hand", view?.hand.map(named).filter((card) => !gone?.includes(card)).join(", ") ?? "");
  show("score", `${sheet?.winner ? "Final score" : "Score"}: ${sheet?.total?.ns} to ${sheet?.total?.ew}`);
  const buttons = (isSettled ? ["CLAIM"] : actions).map((choice) => element("button", choice));
  for (const button of buttons) button.onclick = () => playOn({ state, seat: Seat.SOUTH, actions: [button.textContent] });
  show("choices", ...buttons);
}

await playOn({
  rules: { variant: "manillen" },
  seed: crypto.getRandomValues(new BigUint64Array(1))[0],
  leader: Seat.WEST,
  computers: [Seat.NORTH, Seat.EAST, Seat.WEST],
  level: Level.QUICK,
});
