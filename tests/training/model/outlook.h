// games/bots/outlook.py, for the learner. The names of the parts come from there.

enum { LONGEST_RUN = 4 };
typedef struct { float REPLY_PARTS; } Reply;
typedef struct { float EFFECT_PARTS, REMAINDER_PARTS; Reply replies[NEIGHBOURS]; } Outlook;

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

static Outlook look_ahead(const Table *t, const Odds *odds, const Standing *standing, Move move) {
    int card = move.card, color = move.color, face = card == NONE ? NONE : face_of(card);
    bool plays = card != NONE, waits = move.type == WAIT, again = plays && moves_again(t, card);

    Cards hand = t->seats[LEARNER].hand;
    if (plays) take(&hand, card);
    bool twin = plays && count_in(&hand, BIT(card)) && has_twin_jump(t, card);
    if (twin) take(&hand, card);
    Shape kept = shape_of(&hand);
    Set names = kept.held & ~WILDS, covered = covered_by(&kept), its_color = OF_COLOR(color), kept_colors = 0;
    int dearest = 0, color_points = 0, coloured_cards = coloured_in(&kept, ANY_CARD);
    EACH(each, &hand) {
        if (is_wild(each)) continue;
        kept_colors |= OF_COLOR(color_of(each));
        dearest = points(each) > dearest ? points(each) : dearest;
        if (color_of(each) == color && points(each) > color_points) color_points = points(each);
    }

    Set allowed = matches(plays ? card : t->top, color), coloured = allowed & ~WILDS, theirs = 0;
    int direction = face == REVERSE ? -t->direction : t->direction;
    int leader = shortest_other(t, LEARNER), victim = next_seat(t, LEARNER);
    int mover = waits ? t->turn : step_from(t, LEARNER, direction * (1 + attacks(face)));
    for (int at = 0; at < cards_of(t, mover); at++) theirs |= t->seats[mover].guesses[at] & coloured;
    float stuck = again ? 0 : lacks(odds, mover, allowed), needs_wild = again ? 0 : lacks(odds, mover, coloured);
    float answered = plays && attacks(face) ? 1 - lacks(odds, victim, answers(t, card, color)) : 0;
    bool bluff = face == DRAW4 && !is_honest(t, LEARNER), suspect = face == DRAW4 && hand.size >= SUSPICIOUS_HAND;

    Outlook outlook = {
        .wild = face == WILD,
        .draw4 = face == DRAW4,
        .draw2 = face == DRAW2,
        .skip = face == SKIP || (again && face == REVERSE),
        .reverse = face == REVERSE && !again,
        .pips = plays && face < SKIP ? face / 10.0f : 0,
        .twin = twin,
        .draws = move.type == DRAW,
        .declines = move.type == PASS || move.type == ACCEPT,
        .waits = waits,
        .bluff = bluff,
        .suspect_bluff = suspect && bluff,
        .bait = suspect && !bluff,
        .answered = answered,
        .hits = cards_drawn_for(face) ? 1.0f / cards_of(t, victim) : 0,
        .hits_rival = cards_drawn_for(face) / 2 * standing->rivalry[victim],
        .threat = again ? 0 : 1.0f / cards_of(t, mover),
        .rival_moves = again ? 0 : standing->rivalry[mover] * (1 - stuck) / cards_of(t, mover),
        .stuck = stuck,
        .needs_wild = needs_wild,
        .lets_out = !again * (1 - stuck) * (cards_of(t, mover) == 1),
        .leader_lacks = lacks(odds, leader, its_color),
        .leader_soon = 1.0f / (1 + step_from(t, 0, (leader - mover) * direction)),
        .can_reply = again ? 0 : needs_wild * !!(names & coloured) + (1 - needs_wild) * share(odds, covered, theirs),
        .follows = again && names & coloured,
        .goes_out = (1 - answered) * (!hand.size || (again && runs_out(t, &hand, allowed))),
        .color_unseen = 4 * share(odds, its_color, ANY_CARD) - 1,
        .in_color = sqrtf(kept.lengths[color]),
        .has_color = kept.lengths[color] > 0,
        .color_points = color_points / 20.0f,
        .color_skips = !!(names & its_color & OF_FACE(SKIP)),
        .color_draw2s = !!(names & its_color & OF_FACE(DRAW2)),
        .color_reverses = !!(names & its_color & OF_FACE(REVERSE)),
        .keeps_color = color == t->color,
        .haste = 2.0f / (1 + hand.size),
        .one_left = hand.size == 1,
        .burden = at_most(kept.points, 200) / 50,
        .dearest = dearest / 20.0f,
        .colors = kept.colors / 2.0f,
        .longest = sqrtf(kept.longest) / 2,
        .covers = share(odds, covered, ANY_CARD),
        .links = sqrtf(COUNT(names) - COUNT(faces_in(names))),
        .pairs = t->rules.jump_in * sqrtf(COUNT(kept.twice)),
        .copies = t->rules.jump_in * sqrtf(unseen(odds, names)) / 2,
        .wilds = kept.wilds,
        .draw4s = kept.draw4s,
        .draw2s = sqrtf(coloured_in(&kept, OF_FACE(DRAW2))),
        .skips = sqrtf(coloured_in(&kept, OF_FACE(SKIP))),
        .reverses = sqrtf(coloured_in(&kept, OF_FACE(REVERSE))),
        .wild_finish = kept.held & WILDS && coloured_cards <= 1,
        .one_run = runs_out(t, &hand, ANY_CARD),
    };
    for (int place = 0; place < NEIGHBOURS; place++) {
        int seat = neighbour(t, place, direction);
        const Seat *s = &t->seats[seat];
        float has_color = 1 - lacks(odds, seat, its_color);
        outlook.replies[place] = (Reply){
            .haste = 1.0f / s->hand.size,
            .last_card = (s->hand.size == 1) * has_color,
            .rivalry = standing->rivalry[seat],
            .lacks_color = 1 - has_color,
            .switches = 1 - lacks(odds, seat, coloured & ~its_color),
            .attacks = 2 * (1 - lacks(odds, seat, coloured & (OF_FACE(SKIP) | OF_FACE(DRAW2)))),
            .reverses = 2 * (1 - lacks(odds, seat, coloured & OF_FACE(REVERSE))),
            .jumps = plays && t->rules.jump_in && card != DRAW4_CARD ? 4 * (1 - lacks(odds, seat, BIT(card))) : 0,
            .named = has_color * (s->named == color),
            .shunned = has_color * (s->shunned == color),
            .suits = expects(odds, seat, kept_colors) / s->hand.size,
        };
    }
    return outlook;
}
