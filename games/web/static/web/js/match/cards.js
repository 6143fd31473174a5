// What a card's name says about how it looks.

export const COLORS = ["red", "yellow", "green", "blue"];

/** "red-draw2" is {color: "red", face: "draw2"}; a wild card has no colour, and its whole name as its face. */
export function readCard(card) {
  const [color, face] = card.split("-");
  return COLORS.includes(color) ? { color, face } : { color: null, face: card };
}

/** The hand in the order that people hold it, each card with a key that outlasts the others' coming and going. */
export function arranged(hand) {
  const rank = (card) => (COLORS.indexOf(readCard(card).color) + 5) % 5;
  const sorted = [...hand].sort((a, b) => rank(a) - rank(b) || a.localeCompare(b));
  return sorted.map((card, index) => ({ card, key: `${card}:${index - sorted.indexOf(card)}` }));
}
