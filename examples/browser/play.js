import { create } from "@bufbuild/protobuf";
import { createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { Rank, Seat, SolverService, Suit, Trump, ViewSchema } from "./built/manille/v1/solver_pb.js";

/** @import { Card } from "./built/manille/v1/solver_pb.js" */

const baseUrl = new URLSearchParams(location.search).get("service") ?? "http://127.0.0.1:8080";
const solver = createClient(SolverService, createConnectTransport({ baseUrl }));
const YOU = Seat.SOUTH;

const cardName = (/** @type {Card} */ card) => `${Rank[card.rank]} of ${Suit[card.suit]}`;

/** @param {string} tag @param {string} text */
function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text.toLowerCase() });
}

const say = (/** @type {string} */ text) => document.querySelector("#log")?.append(element("li", text));

/**
 * @template T
 * @param {T[]} choices
 * @param {(choice: T) => string} name
 * @returns {Promise<T>}
 */
function choose(choices, name) {
  const place = document.querySelector("#choices");
  return new Promise((resolve) => {
    for (const choice of choices) {
      place?.appendChild(element("button", name(choice))).addEventListener("click", () => {
        place.replaceChildren();
        resolve(choice);
      });
    }
  });
}

const seed = crypto.getRandomValues(new BigUint64Array(1))[0];
const [{ cards, rules }] = (await solver.dealCards({ rules: { variant: "manillen" }, seed })).deals;
if (cards.case !== "hands") throw new Error("the service deals typed cards");
const hands = [cards.value.north, cards.value.east, cards.value.south, cards.value.west];
const table = create(ViewSchema, { rules, leader: Seat.WEST });

const view = (/** @type {Seat} */ seat) => ({ ...table, seat, hand: hands[seat - Seat.NORTH] });

async function look() {
  const now = await solver.describePosition({ subject: { case: "view", value: view(YOU) } });
  document.querySelector("#hand")?.replaceChildren(element("b", now.hand.map(cardName).join(", ")));
  return now;
}

/** @param {Seat[]} seats */
async function anyDoubles(seats) {
  for (const seat of seats) {
    const doubles =
      seat === YOU
        ? await choose([false, true], (yes) => (yes ? "double" : "no double"))
        : (await solver.suggestDouble({ view: view(seat) })).double;
    if (doubles) return true;
  }
  return false;
}

let now = await look();
for (; now.chooser; now = await look()) {
  const call =
    now.chooser === YOU
      ? await choose(now.calls, (each) => Trump[each])
      : (await solver.suggestTrump({ view: view(now.chooser) })).best;
  if (call === Trump.PASS) table.passed = true;
  else table.trump = call;
  say(`${Seat[now.chooser]} says ${Trump[call]}`);
}
for (; await anyDoubles(now.doublers); now = await look()) {
  table.doubles += 1;
  say("doubled");
}
for (; now.toPlay; now = await look()) {
  const card =
    now.toPlay === YOU
      ? await choose(now.legal, cardName)
      : (await solver.suggestCard({ view: view(now.toPlay) })).best;
  if (!card) throw new Error("a hint always has a card");
  table.play.push(card);
  say(`${Seat[now.toPlay]} plays ${cardName(card)}`);
}
say(`score: ${now.score?.ns} to ${now.score?.ew}`);
