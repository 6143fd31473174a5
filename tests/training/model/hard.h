// games/bots/hard.py.

static Move face_draw4(const Table *t) {
    const Seat *accused = &t->seats[t->attacker];
    if (accused->trusted || (t->rules.seats > 2 && !accused->erratic)) return (Move){ACCEPT, NONE, NONE};
    Odds odds;
    count_cards(t, &odds);
    guess_at(&odds, t->attacker, t->before_draw4, accused->hand.size);
    return (Move){lacks(&odds, t->attacker, OF_COLOR(t->color_before)) < 0.5f ? CHALLENGE : ACCEPT, NONE, NONE};
}

static bool may_hold_back(const Table *t) {
    if (t->turn != LEARNER) return face_of(t->top) >= SKIP;
    return t->phase != RESPOND && t->pile.size && cards_of(t, LEARNER) <= LARGE_HAND;
}

// The moves among which the network chooses; often there is only one.
static void list_options(const Table *t, Moves *moves) {
    Set cards = playable(t, LEARNER) & set_of(&t->seats[LEARNER].hand);
    if (!cards) {
        moves->size = 1;
        moves->at[0] = faces_draw4(t, LEARNER) ? face_draw4(t) : normal(t, LEARNER);
        return;
    }
    if (t->seats[next_seat(t, LEARNER)].challenger && !is_honest(t, LEARNER) && cards != BIT(DRAW4_CARD))
        cards &= ~BIT(DRAW4_CARD);
    list_plays(t, LEARNER, cards, moves);
    if (cards_of(t, LEARNER) == 1) moves->size = 1;
    else if (may_hold_back(t)) moves->at[moves->size++] = without_playing(t, LEARNER);
}
