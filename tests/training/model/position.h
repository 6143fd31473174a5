// What the critic is told of a position. It sees every hand; the learner never does.

typedef struct {
    float last_card, two_cards, haste, cards, burden, wilds, draw4s, draw2s, skips, reverses, colors, pairs, links;
    float needs_wild, can_switch, can_draw2, can_skip, can_reverse, stumped, lengths[COLORS];
} OpenHand;

typedef struct { OpenHand hand; float if_out, threat, rivalry, lead, near_target, on_turn, shares_a_card; } OpenSeat;

typedef struct {
    float always, seats, easy, no_jump_in, off_turn, asked, drawn, offered[DRAW4 - SKIP + 1], offer_switches;
    float pile, their_haste, ahead, behind, urgency, near_target, copies, wild_finish, runs_out, if_out, if_leader_out;
    OpenHand own;
    OpenSeat neighbours[NEIGHBOURS];
} Position;

// The active colour, and then the others from the learner's longest down.
static void rank_colors(const Table *t, const Shape *own, int *colors) {
    for (int at = 0; at < COLORS; at++) {
        int color = (t->color + at) % COLORS, to = at;
        for (; to > 1 && own->lengths[colors[to - 1]] < own->lengths[color]; to--) colors[to] = colors[to - 1];
        colors[to] = color;
    }
}

static OpenHand open_hand(const Table *t, const Shape *hands, int seat, const int *colors) {
    const Shape *hand = &hands[seat], *before = &hands[step_from(t, seat, -t->direction)];
    Set names = hand->held & ~WILDS, matching = names & matches(t->top, t->color);
    OpenHand open = {
        .last_card = hand->size == 1,
        .two_cards = hand->size == 2,
        .haste = 2.0f / (1 + hand->size),
        .cards = at_most(hand->size, 24) / 8,
        .burden = at_most(hand->points, 300) / 60,
        .wilds = hand->wilds,
        .draw4s = hand->draw4s,
        .draw2s = sqrtf(coloured_in(hand, OF_FACE(DRAW2))),
        .skips = sqrtf(coloured_in(hand, OF_FACE(SKIP))),
        .reverses = sqrtf(coloured_in(hand, OF_FACE(REVERSE))),
        .colors = hand->colors / 2.0f,
        .pairs = sqrtf(COUNT(hand->twice)),
        .links = sqrtf(COUNT(names) - COUNT(faces_in(names))),
        .needs_wild = !matching,
        .can_switch = !!(matching & ~OF_COLOR(t->color)),
        .can_draw2 = !!(matching & OF_FACE(DRAW2)),
        .can_skip = !!(matching & OF_FACE(SKIP)),
        .can_reverse = !!(matching & OF_FACE(REVERSE)),
        .stumped = (float)coloured_in(before, ~covered_by(hand)) / before->size,
    };
    for (int at = 0; at < COLORS; at++) open.lengths[at] = sqrtf(hand->lengths[colors[at]]) / 1.5f;
    return open;
}

static Position position_of(const Table *t, const Standing *standing) {
    float penalties = counts_penalties(t), easy = 0;
    int held[MAX_SEATS], colors[COLORS], leader = shortest_other(t, LEARNER);
    Shape hands[MAX_SEATS], *own = &hands[LEARNER];
    Set theirs = 0;
    for (int seat = 0; seat < t->rules.seats; seat++) {
        hands[seat] = shape_of(&t->seats[seat].hand);
        held[seat] = hands[seat].points;
        theirs |= seat == LEARNER ? 0 : hands[seat].held & ~WILDS;
        easy += t->rules.easy[seat];
    }
    rank_colors(t, own, colors);
    bool on_turn = t->turn == LEARNER, asked = on_turn && t->phase == RESPOND;
    int offer = !on_turn || asked ? t->top : t->phase == DRAWN ? t->drawn : NONE;  // the card that the choice is about
    Position now = {
        .always = 1,
        .seats = 4.0f / t->rules.seats - 1,
        .easy = easy / (t->rules.seats - 1),
        .no_jump_in = !t->rules.jump_in,
        .off_turn = !on_turn,
        .asked = asked,
        .drawn = on_turn && t->phase == DRAWN,
        .offer_switches = offer != NONE && !is_wild(offer) && color_of(offer) != t->color,
        .pile = t->pile.size / 80.0f,
        .their_haste = 1.0f / cards_of(t, leader),
        .ahead = penalties * standing->first,
        .behind = penalties * standing->last,
        .urgency = penalties * SPREAD / standing->spread,
        .near_target = penalties * (1 - squashed((t->rules.target - t->scores[LEARNER]) / 40.0f)),
        .copies = sqrtf(COUNT(own->held & theirs)),
        .wild_finish = own->held & WILDS && own->size - own->wilds - own->draw4s <= 1,
        .runs_out = runs_out(t, &t->seats[LEARNER].hand, matches(t->top, t->color)),
        .if_out = reward(t, standing, held, LEARNER) / 50,
        .if_leader_out = reward(t, standing, held, leader) / 50,
        .own = open_hand(t, hands, LEARNER, colors),
    };
    if (offer != NONE && face_of(offer) >= SKIP) now.offered[face_of(offer) - SKIP] = 1;
    for (int place = 0; place < NEIGHBOURS && place < t->rules.seats - 1; place++) {
        int seat = neighbour(t, place, t->direction);
        float if_out = seat == leader ? now.if_leader_out : reward(t, standing, held, seat) / 50;
        now.neighbours[place] = (OpenSeat){
            .hand = open_hand(t, hands, seat, colors),
            .if_out = if_out,
            .threat = if_out / cards_of(t, seat),
            .rivalry = standing->rivalry[seat],
            .lead = penalties * squashed((t->scores[seat] - t->scores[LEARNER]) / 40.0f),
            .near_target = penalties * (1 - squashed((t->rules.target - t->scores[seat] - held[seat]) / 20.0f)),
            .on_turn = t->turn == seat,
            .shares_a_card = !!(hands[seat].held & own->held & ~WILDS),
        };
    }
    return now;
}
