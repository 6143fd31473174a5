// games/bots/situation.py, for the learner. The names of the parts come from there.

enum { NEIGHBOURS = 3 };
typedef struct { float NEIGHBOUR_PARTS; } Neighbour;
typedef struct { float TABLE_PARTS; Neighbour neighbours[NEIGHBOURS]; } Situation;

static float at_most(float value, float most) { return value < most ? value : most; }
static float squashed(float value) { return value / (1 + fabsf(value)); }

// The learner's neighbours in this direction: the next seat, the one after it if there is one, and the one before.
static int neighbour(const Table *t, int place, int direction) {
    return step_from(t, LEARNER, direction * (place == 2 ? -1 : place == 1 && t->rules.seats > 2 ? 2 : 1));
}

static Situation situation_of(const Table *t, const Odds *odds, const Standing *standing) {
    int leader = shortest_other(t, LEARNER), own = t->scores[LEARNER], target = t->rules.target;
    float penalties = counts_penalties(t), lowest = INFINITY, highest = 0, burdens[MAX_SEATS];
    for (int seat = 1; seat < t->rules.seats; seat++) {
        float score = t->scores[seat] + (burdens[seat] = expected_points(odds, seat));
        lowest = at_most(score, lowest);
        highest = score > highest ? score : highest;
    }
    Situation now = {
        .always = 1,
        .seats = 4.0f / t->rules.seats - 1,
        .no_jump_in = !t->rules.jump_in,
        .drawn = t->turn == LEARNER && t->phase == DRAWN,
        .asked = t->turn == LEARNER && t->phase == RESPOND,
        .off_turn = t->turn != LEARNER,
        .pile = t->pile.size / 80.0f,
        .their_haste = 1.0f / cards_of(t, leader),
        .urgency = penalties * SPREAD / standing->spread,
        .ahead = penalties * standing->first,
        .behind = penalties * standing->last,
        .near_target = penalties * (1 - squashed((target - own) / 40.0f)),
        .rival_leads = 2 * standing->rivalry[leader] / cards_of(t, leader),
        .lead_if_out = penalties * squashed((lowest - own) / 20),
        .ends_if_out = penalties * (1 - squashed((target - highest) / 20)),
    };
    for (int place = 0; place < NEIGHBOURS; place++) {
        int seat = neighbour(t, place, t->direction), cards = cards_of(t, seat), score = t->scores[seat];
        now.neighbours[place] = (Neighbour){
            .haste = 1.0f / cards,
            .last_card = cards == 1,
            .nearly_out = cards <= NEARLY_OUT,
            .cards = at_most(cards, 16) / 8,
            .burden = at_most(burdens[seat], 200) / 80,
            .has_wild = 1 - lacks(odds, seat, WILDS),
            .has_draw2 = 1 - lacks(odds, seat, OF_FACE(DRAW2)),
            .lead = penalties * squashed((score - own) / 40.0f),
            .lead_if_out = penalties * squashed((score + burdens[seat] - own) / 40),
            .near_target = penalties * (1 - squashed((target - score) / 40.0f)),
            .ends_if_out = penalties * (1 - squashed((target - score - burdens[seat]) / 20)),
        };
    }
    return now;
}
