// What the critic is told of a position. It sees every hand; the learner never does.

enum { POSITION = 33 };

static double *describe_hand(const Cards *hand, double *out) {
    int colors = 0;
    for (int color = 0; color < COLORS; color++) colors += count_in(hand, OF_COLOR(color)) > 0;
    *out++ = 1.0 / hand->size;
    *out++ = sqrt(hand->size) / 2;
    *out++ = points_in(hand) / 50.0;
    *out++ = sqrt(count_in(hand, WILDS));
    *out++ = colors / 2.0;
    *out++ = count_in(hand, OF_FACE(DRAW2));
    return out;
}

static void describe(const Table *t, double *out) {
    const Cards *own = &t->seats[LEARNER].hand, *leader = &t->seats[shortest_other(t, LEARNER)].hand;
    Set names = set_of(own) & ~WILDS, coloured = matches(t->top, t->color) & ~WILDS;
    Standing now = standing_of(t);
    double others = t->rules.seats - 1, haste = 0, burden = 0, rivals_burden = 0, easy = 0;
    for (int seat = 1; seat <= others; seat++) {
        haste += 1.0 / cards_of(t, seat);
        burden += points_in(&t->seats[seat].hand) / 50.0;
        rivals_burden += now.rivalry[seat] * points_in(&t->seats[seat].hand) / 50.0;
        easy += t->rules.easy[seat];
    }
    *out++ = 1;
    out = describe_hand(leader, describe_hand(own, out));
    *out++ = count_in(own, OF_FACE(SKIP));
    *out++ = count_in(own, BIT(DRAW4_CARD));
    *out++ = count_in(own, names) - COUNT(names);
    *out++ = COUNT(names) - faces_in(names);
    *out++ = sqrt(count_in(own, OF_COLOR(t->color)));
    *out++ = !!(names & coloured);
    *out++ = !!count_in(leader, coloured);
    *out++ = 1.0 / cards_of(t, next_seat(t, LEARNER));
    *out++ = 1.0 / cards_of(t, step_from(t, LEARNER, -t->direction));
    *out++ = haste / others;
    *out++ = burden / others;
    *out++ = t->phase != TO_PLAY;
    *out++ = t->rules.jump_in;
    *out++ = easy / others;
    *out++ = 2.0 / t->rules.seats;
    *out++ = now.first;
    *out++ = now.last;
    *out++ = counts_penalties(t) ? SPREAD / now.spread : 0;
    *out++ = now.rivalry[shortest_other(t, LEARNER)];
    *out++ = rivals_burden;
}
