// games/bots/easy.py and normal.py.

// Drawing, passing or accepting, or off turn letting the moment go by.
static Move without_playing(const Table *t, int seat) {
    MoveType type = seat != t->turn ? WAIT : t->phase == TO_PLAY ? DRAW : t->phase == DRAWN ? PASS : ACCEPT;
    return (Move){type, NONE, t->color};
}

static bool faces_draw4(const Table *t, int seat) { return seat == t->turn && t->phase == RESPOND && t->top == DRAW4_CARD; }

static Move easy(Table *t, int seat) {
    if (seat != t->turn) return without_playing(t, seat);
    if (t->phase == NAME_COLOR) return (Move){CHOOSE_COLOR, NONE, below(&t->chance, COLORS)};
    Set allowed = playable(t, seat);
    Cards cards = {0};
    EACH(card, &t->seats[seat].hand) if (allowed & BIT(card)) add(&cards, card);
    if (!cards.size) return without_playing(t, seat);
    int card = cards.at[cards.size > 1 ? below(&t->chance, cards.size) : 0];
    return (Move){PLAY, card, is_wild(card) ? below(&t->chance, COLORS) : color_of(card)};
}

static double rule_of_thumb(const Table *t, int seat, Move move) {
    double worth = count_in(&t->seats[seat].hand, OF_COLOR(move.color)) - 10 * is_wild(move.card);
    if (move.card == DRAW4_CARD && !is_honest(t, seat)) worth -= 100;
    if (attacks(face_of(move.card))) worth += cards_of(t, next_seat(t, seat)) <= NEARLY_OUT ? 4 : 0.5;
    return worth + points(move.card) * (cards_of(t, shortest_other(t, seat)) > NEARLY_OUT ? 0.01 : t->rules.penalty ? 0.25 : 0.1);
}

static Move normal(const Table *t, int seat) {
    const Cards *hand = &t->seats[seat].hand;
    Moves plays;
    list_plays(t, seat, playable(t, seat), &plays);
    int best = 0;
    double most = -INFINITY;
    for (int at = 0; plays.size > 1 && at < plays.size; at++) {
        double worth = rule_of_thumb(t, seat, plays.at[at]);
        if (worth > most) most = worth, best = at;
    }
    if (plays.size) return plays.at[best];
    if (seat == t->turn && t->phase == NAME_COLOR) {
        for (int color = 1; color < COLORS; color++)
            if (count_in(hand, OF_COLOR(color)) > count_in(hand, OF_COLOR(best))) best = color;
        return (Move){CHOOSE_COLOR, NONE, best};
    }
    if (faces_draw4(t, seat) && cards_of(t, t->attacker) >= SUSPICIOUS_HAND) return (Move){CHALLENGE, NONE, NONE};
    return without_playing(t, seat);
}
