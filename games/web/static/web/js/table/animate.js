// Moves cards across the table as events tell. The table already shows the outcome; this only adds the journey.

const FLIGHT = { duration: 380, easing: "cubic-bezier(.2, .7, .3, 1)" };
const MOST_CARDS = 6;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** The transform that puts `element` on the middle of `place`. */
function onto(place, element, scale) {
  const [to, from] = [place, element].map((each) => each.getBoundingClientRect());
  const x = to.x + to.width / 2 - (from.x + from.width / 2);
  const y = to.y + to.height / 2 - (from.y + from.height / 2);
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

function flyBacks(table, from, to, count) {
  const pile = table.querySelector(".draw-pile");
  for (let index = 0; index < Math.min(count, MOST_CARDS); index++) {
    const card = pile.appendChild(pile.querySelector(".card").cloneNode(true));
    card.classList.add("flying");
    const frames = [
      { transform: onto(from, card, from === pile ? 1 : 0.5), opacity: 1 },
      { opacity: 1, offset: 0.8 },
      { transform: onto(to, card, 0.45), opacity: 0 },
    ];
    const flight = card.animate(frames, { ...FLIGHT, delay: index * 70, fill: "both" });
    flight.onfinish = flight.oncancel = () => card.remove();
  }
}

export function animate(table, events) {
  if (calm.matches || document.hidden) return;
  const find = (selector) => table.querySelector(selector);
  const holder = (seat) => find(`[data-hand="${seat}"]`) ?? find(`[data-seat="${seat}"] .avatar`);
  const pile = find(".draw-pile");
  const landOnDiscards = (from) => {
    const card = find(".discards > div:last-of-type .card");
    card.animate([{ transform: onto(from, card, 0.6), opacity: 0.4 }, {}], FLIGHT);
  };

  const animations = {
    played: ({ seat }) => landOnDiscards(holder(seat)),
    drew: ({ seat, count }) => flyBacks(table, pile, holder(seat), count),
    dealt({ card_counts }) {
      card_counts.forEach((count, seat) => flyBacks(table, pile, holder(seat), Math.min(count, 3)));
      landOnDiscards(pile);
    },
    reshuffled: ({ count }) => flyBacks(table, find(".discards"), pile, count),
    resigned: ({ seat, count }) => flyBacks(table, holder(seat), pile, count),
    hands_moved: ({ sources }) =>
      sources.forEach((from, seat) => from !== seat && flyBacks(table, holder(from), holder(seat), 3)),
    color_chosen: () => find(".active-color").animate({ scale: [1.5, 1] }, FLIGHT),
    caught: ({ seat }) => holder(seat).animate({ translate: ["0", "-6px", "6px", "-6px", "0"] }, FLIGHT),
  };
  for (const event of events) animations[event.type]?.(event);
}
