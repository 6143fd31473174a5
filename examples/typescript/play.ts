// Plays two partijas against a bot, knowing no rule, and tells what happens: npm start -- http://127.0.0.1:8000
import { Client, must, Refusal, type Schemas } from "./client.js";

function inWords(event: Schemas["Event"]): string | undefined {
  switch (event.type) {
    case "dealt":
      return `You hold ${event.hand?.join(", ")}; ${event.top} opens.`;
    case "played":
      return `Seat ${event.seat} plays ${event.card}.`;
    case "drew":
      return `Seat ${event.seat} draws ${event.cards?.join(", ") ?? event.count}.`;
    case "match_ended":
      return `The match is ${event.status}. Winning seats: ${event.result?.winners.join(", ")}.`;
  }
}

const client = await Client.guest(process.argv[2] ?? "http://127.0.0.1:8000", "Example");
const body: Schemas["CreateMatchRequest"] = { bots: ["easy"], rules: { max_partijas: 2 }, luck: crypto.randomUUID() };
const { id } = must(await client.api.POST("/api/v1/matches", { body }));
const over = new AbortController();

function onUpdate({ match, moves }: Schemas["Update"]) {
  for (const entry of moves) {
    for (const line of entry.events.map(inWords)) if (line) console.log(line);
  }
  if (moves.at(-1)?.version !== match.version) return; // more of the backlog is on its way
  if (match.status !== "active") return over.abort();
  const legal = match.you?.legal_moves[0];
  if (!legal || legal.type === "resign") return;
  // Each move leaves the suggested plan, which takes our turns until the bot is down to one card or a new deal.
  console.log("You move in person, and leave a plan.");
  client.move(match, { ...legal, plan: {} }).catch(unlessOvertaken);
}

/** A 409 means that the table changed first, and the update which says so is coming. */
function unlessOvertaken(error: unknown) {
  if (!(error instanceof Refusal && error.problem.status === 409)) throw error;
}

await client.follow(id, 0, onUpdate, over.signal);
