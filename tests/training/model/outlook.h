// games/bots/odds.py and outlook.py, for the learner. PARTS and the name of each part come from the Python.

enum { LONGEST_RUN = 4 };
typedef struct { Set layers[4]; } Odds;  // the nth holds the names of which more than n copies are unseen

static Odds count_cards(const Table *t) {
    Odds odds = {{ANY_CARD, ANY_CARD & ~OF_FACE(0), WILDS, WILDS}};
    Cards seen = t->discards;
    add(&seen, t->top);
    EACH(card, &t->seats[LEARNER].hand) add(&seen, card);
    EACH(card, &seen) {
        int layer = 3;
        while (!(odds.layers[layer] & BIT(card))) layer--;
        odds.layers[layer] &= ~BIT(card);
    }
    return odds;
}

static int unseen(const Odds *odds, Set cards) {
    int count = 0;
    for (int layer = 0; layer < 4; layer++) count += COUNT(odds->layers[layer] & cards);
    return count;
}

static double share(const Odds *odds, Set cards, Set among) {
    int all = unseen(odds, among);
    return all ? (double)unseen(odds, cards & among) / all : 0;
}

static double lacks(const Odds *odds, const Seat *s, Set cards) {
    double chance = 1, each = 1;
    for (int at = 0; at < s->hand.size; at++) {
        if (!at || s->guesses[at] != s->guesses[at - 1]) each = 1 - share(odds, cards, s->guesses[at]);
        chance *= each;
    }
    return chance;
}

static bool moves_again(const Table *t, int card) {
    return t->rules.seats == 2 && (attacks(face_of(card)) || (face_of(card) == REVERSE && t->rules.reverse_skips));
}

static bool has_twin_jump(const Table *t, int card) { return t->rules.jump_in && !is_wild(card) && !moves_again(t, card); }

static bool runs_out(const Table *t, const Cards *hand, Set allowed) {
    if (hand->size > LONGEST_RUN) return false;
    EACH(card, hand) {
        if (!(allowed & BIT(card))) continue;
        Cards rest = *hand;
        take(&rest, card);
        if (!rest.size || (rest.size == 1 && rest.at[0] == card && t->rules.jump_in)) return true;
        if (moves_again(t, card) && runs_out(t, &rest, is_wild(card) ? ANY_CARD : matches(card, color_of(card))))
            return true;
    }
    return false;
}

static void look_ahead(const Table *t, const Odds *odds, const Standing *standing, Move move, double *part) {
    int card = move.card, color = move.color, face = card == NONE ? NONE : face_of(card);
    bool plays = card != NONE, waits = move.type == WAIT, again = plays && moves_again(t, card);

    Cards hand = t->seats[LEARNER].hand;
    if (plays) take(&hand, card);
    bool twin = plays && count_in(&hand, BIT(card)) && has_twin_jump(t, card);
    if (twin) take(&hand, card);
    Set held = set_of(&hand), covered = 0;
    int lengths[COLORS] = {0}, coloured_cards = 0, colors = 0, squares = 0, dearest = 0, names = COUNT(held & ~WILDS);
    EACH(each, &hand) {
        if (is_wild(each)) continue;
        covered |= matches(each, color_of(each));
        colors += !lengths[color_of(each)]++;
        coloured_cards++;
        if (color_of(each) == color && points(each) > dearest) dearest = points(each);
    }
    for (int each = 0; each < COLORS; each++) squares += lengths[each] * lengths[each];

    Set allowed = matches(plays ? card : t->top, color), coloured = allowed & ~WILDS, theirs = 0;
    int direction = face == REVERSE ? -t->direction : t->direction, leader_seat = shortest_other(t, LEARNER);
    int mover_seat = waits ? t->turn : step_from(t, LEARNER, direction * (1 + attacks(face)));
    const Seat *mover = &t->seats[mover_seat], *leader = &t->seats[leader_seat], *victim = &t->seats[next_seat(t, LEARNER)];
    const Seat *behind = &t->seats[step_from(t, LEARNER, -direction)];
    for (int at = 0; at < mover->hand.size; at++) theirs |= mover->guesses[at] & coloured;
    double stuck = again ? 0 : lacks(odds, mover, allowed), needs_wild = again ? 0 : lacks(odds, mover, coloured);
    double answered = plays && attacks(face) ? 1 - lacks(odds, victim, answers(t, card, color)) : 0;
    double leader_lacks = lacks(odds, leader, OF_COLOR(color));
    bool bluff = face == DRAW4 && !is_honest(t, LEARNER), suspect = face == DRAW4 && hand.size >= SUSPICIOUS_HAND;

    part[PART_wild] = face == WILD;
    part[PART_draw4] = face == DRAW4;
    part[PART_draw2] = face == DRAW2;
    part[PART_skip] = face == SKIP || (again && face == REVERSE);
    part[PART_reverse] = face == REVERSE && !again;
    part[PART_pips] = plays && face < SKIP ? face / 10.0 : 0;
    part[PART_twin] = twin;
    part[PART_copied] = plays && t->rules.jump_in && !is_wild(card) && unseen(odds, BIT(card));
    part[PART_holds_back] = !plays && !waits;
    part[PART_waits] = waits;
    part[PART_bluff] = bluff;
    part[PART_suspect_bluff] = suspect && bluff;
    part[PART_bait] = suspect && !bluff;
    part[PART_answered] = answered;
    part[PART_hits] = cards_drawn_for(face) ? 1.0 / victim->hand.size : 0;
    part[PART_hits_rival] = cards_drawn_for(face) / 2 * standing->rivalry[next_seat(t, LEARNER)];
    part[PART_swapped] = 0;
    part[PART_threat] = again ? 0 : 1.0 / mover->hand.size;
    part[PART_rival_moves] = again ? 0 : standing->rivalry[mover_seat] * (1 - stuck) / mover->hand.size;
    part[PART_stuck] = stuck;
    part[PART_needs_wild] = needs_wild;
    part[PART_lets_out] = !again * (1 - stuck) * (mover->hand.size == 1);
    part[PART_named] = !again * (1 - needs_wild) * (mover->named == color);
    part[PART_shunned] = !again * (1 - needs_wild) * (mover->shunned == color);
    part[PART_leader_lacks] = leader_lacks;
    part[PART_leader_named] = (1 - leader_lacks) * (leader->named == color);
    part[PART_leader_shunned] = (1 - leader_lacks) * (leader->shunned == color);
    part[PART_leader_soon] = 1.0 / (1 + step_from(t, 0, (leader_seat - mover_seat) * direction));
    part[PART_can_reply] = again ? 0 : needs_wild * !!(held & coloured) + (1 - needs_wild) * share(odds, covered, theirs);
    part[PART_follows] = again && held & coloured;
    part[PART_goes_out] = (1 - answered) * (!hand.size || (again && runs_out(t, &hand, allowed)));
    part[PART_color_unseen] = 4 * share(odds, OF_COLOR(color), ANY_CARD);
    part[PART_in_color] = sqrt(lengths[color]);
    part[PART_has_color] = lengths[color] > 0;
    part[PART_color_points] = dearest / 20.0;
    part[PART_color_lasts] = lengths[color] && !again ? 1 - lacks(odds, behind, OF_COLOR(color)) : 0;
    part[PART_attacked] = again ? 0 : 1 - lacks(odds, behind, OF_COLOR(color) & (OF_FACE(SKIP) | OF_FACE(DRAW2)));
    part[PART_colors] = colors;
    part[PART_lopsided] = coloured_cards ? (double)squares / coloured_cards : 0;
    part[PART_covers] = share(odds, covered, ANY_CARD);
    part[PART_links] = names - faces_in(held & ~WILDS);
    part[PART_pairs] = t->rules.jump_in * (coloured_cards - names);
    part[PART_holds_wild] = !!(held & WILDS);
    part[PART_holds_draw2] = held & OF_FACE(DRAW2) && t->rules.pass_on;
    part[PART_wild_finish] = held & WILDS && coloured_cards <= 1;
    part[PART_one_run] = runs_out(t, &hand, ANY_CARD);
}
