// boardgame.io on PostgreSQL, with a small shedding game: follow the colour or the number, or draw.
const http = require("node:http");
const { PostgresStore } = require("bgio-postgres");
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const DECK = ["red", "yellow", "green", "blue"].flatMap((color) =>
  Array.from({ length: 27 }, (_, index) => `${color}-${index % 14}`),
);

const follows = (card, top) => card.split("-").some((part, index) => part === top.split("-")[index]);

const shed = {
  name: "shed",
  disableUndo: true, // else every stored state carries copies of itself
  turn: { minMoves: 1, maxMoves: 1 },

  setup: ({ ctx, random }) => {
    const pile = random.Shuffle(DECK);
    return { hands: ctx.playOrder.map(() => pile.splice(0, 7)), top: pile.shift(), pile };
  },

  moves: {
    play: ({ G, playerID }, card) => {
      const hand = G.hands[playerID];
      if (!hand.includes(card) || !follows(card, G.top)) return INVALID_MOVE;
      hand.splice(hand.indexOf(card), 1);
      G.pile.push(G.top);
      G.top = card;
      if (hand.length === 0) hand.push(...G.pile.splice(0, 7)); // so that no match ends before the others
    },
    draw: ({ G, playerID }) => {
      G.hands[playerID].push(...G.pile.splice(0, 1));
    },
  },

  playerView: ({ G, playerID }) => ({
    hand: G.hands[playerID],
    counts: G.hands.map((hand) => hand.length),
    top: G.top,
    pile: G.pile.length,
  }),
};

// boardgame.io has no option for the address to listen on.
const listen = http.Server.prototype.listen;
http.Server.prototype.listen = function (port, done) {
  return listen.call(this, port, "127.0.0.1", done);
};

const db = new PostgresStore(process.env.DATABASE_URL, { logging: false, pool: { max: 16 } });
Server({ games: [shed], db, origins: [] }).run(Number(process.env.PORT));
