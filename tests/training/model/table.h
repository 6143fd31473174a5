// A match as games/engine plays it, with what games/bots/memory.py keeps of it for the learner.
// Bots always call UNO, so nobody is ever caught.

enum { LEARNER = 0, MAX_SEATS = 10, HAND_SIZE = 7, MAX_TURN_MOVES = 5000, SUSPICIOUS_HAND = 6, NEARLY_OUT = 2 };
enum { MOST_MOVES = 25 };  // a colour, a face in three more, both wild cards in four, and a draw
typedef enum { PLAY, DRAW, PASS, ACCEPT, CHALLENGE, CHOOSE_COLOR, WAIT } MoveType;
typedef enum { TO_PLAY, DRAWN, RESPOND, NAME_COLOR, OVER } Phase;

typedef struct { MoveType type; int card, color; } Move;
typedef struct { int size; Move at[MOST_MOVES]; } Moves;

typedef struct {
    int seats, target, penalty, one_partija, opening_acts, skip_answer, pass_on, jump_in, reverse_skips;
    int easy[MAX_SEATS];
} Lineup;

typedef struct {
    Cards hand;
    int named, shunned;
    bool challenger, trusted, erratic;
    Set guesses[DECK];  // one for each card of the hand
} Seat;

typedef struct {
    Lineup rules;
    uint64_t chance;
    Cards pile, discards;
    Phase phase;
    int scores[MAX_SEATS], dealer;
    int top, color, color_before, direction, turn, drawn, attacker, idle_turns, turn_moves, winner;
    bool jumpable, honest;
    Set before_draw4[DECK];
    Seat seats[MAX_SEATS];
} Table;

// Most of a table is room for guesses that is not in use.
static void copy_table(Table *to, const Table *t) {
    memcpy(to, t, t->top == DRAW4_CARD ? offsetof(Table, seats) : offsetof(Table, before_draw4));
    for (int seat = 0; seat < t->rules.seats; seat++)
        memcpy(&to->seats[seat], &t->seats[seat], offsetof(Seat, guesses) + t->seats[seat].hand.size * sizeof(Set));
}

static int step_from(const Table *t, int seat, int steps) {
    int to = seat + steps, seats = t->rules.seats;
    return to + seats * ((to < 0) - (to >= seats));
}

static int next_seat(const Table *t, int seat) { return step_from(t, seat, t->direction); }
static int cards_of(const Table *t, int seat) { return t->seats[seat].hand.size; }
static int cards_drawn_for(int face) { return face == DRAW4 ? 4 : face == DRAW2 ? 2 : 0; }
static bool is_honest(const Table *t, int seat) { return !count_in(&t->seats[seat].hand, OF_COLOR(t->color)); }

static int shortest_other(const Table *t, int seat) {
    int shortest = NONE;
    for (int other = 0; other < t->rules.seats; other++)
        if (other != seat && (shortest == NONE || cards_of(t, other) < cards_of(t, shortest))) shortest = other;
    return shortest;
}

static void draw_cards(Table *t, int seat, int count) {
    if (t->pile.size < count) {
        shuffle(&t->chance, &t->discards);
        EACH(card, &t->discards) add(&t->pile, card);
        t->discards.size = 0;
    }
    for (Seat *s = &t->seats[seat]; count-- && t->pile.size;) {
        s->guesses[s->hand.size] = ANY_CARD;
        add(&s->hand, take_at(&t->pile, 0));
    }
}

static void turn_after(Table *t, int seat) {
    t->turn = next_seat(t, seat);
    t->phase = t->color == NONE ? NAME_COLOR : TO_PLAY;
}

static void suffer(Table *t, int seat, int count) {
    draw_cards(t, seat, count);
    turn_after(t, seat);
}

static void act(Table *t, int seat) {
    int face = face_of(t->top);
    if (face == REVERSE) t->direction = -t->direction;
    if (face == DRAW4 || (face == DRAW2 && t->rules.pass_on) || (face == SKIP && t->rules.skip_answer)) {
        t->turn = next_seat(t, seat);
        t->phase = RESPOND;
        t->attacker = seat;
    } else if (attacks(face) || (face == REVERSE && t->rules.reverse_skips && t->rules.seats == 2)) {
        suffer(t, next_seat(t, seat), cards_drawn_for(face));
    } else {
        turn_after(t, seat);
    }
}

static void deal(Table *t) {
    t->pile.size = t->discards.size = t->idle_turns = t->turn_moves = t->jumpable = 0;
    for (int card = 0; card < NAMES; card++)
        for (int copy = 0; copy < copies(card); copy++) add(&t->pile, card);
    shuffle(&t->chance, &t->pile);
    for (int seat = 0; seat < t->rules.seats; seat++) {
        t->seats[seat].hand.size = 0;
        t->seats[seat].named = t->seats[seat].shunned = NONE;
        draw_cards(t, seat, HAND_SIZE);
    }
    while ((t->top = take_at(&t->pile, 0)) == DRAW4_CARD && t->rules.opening_acts) add(&t->pile, t->top);
    t->color = color_of(t->top);
    t->color_before = t->winner = NONE;
    t->direction = 1;
    (t->rules.opening_acts ? act : turn_after)(t, t->dealer);
}

// The cards that answer this one.
static Set answers(const Table *t, int card, int color) {
    int face = face_of(card);
    if (face == SKIP) return t->rules.skip_answer ? BIT(card) : 0;
    if (!t->rules.pass_on || !attacks(face)) return 0;
    return OF_FACE(DRAW2) & (face == DRAW4 ? OF_COLOR(color) : ANY_CARD);
}

static Set playable(const Table *t, int seat) {
    if (seat != t->turn) return t->rules.jump_in && t->jumpable && t->top != DRAW4_CARD ? BIT(t->top) : 0;
    if (t->phase == RESPOND) return answers(t, t->top, t->color);
    if (t->phase == NAME_COLOR || (t->phase == DRAWN && t->drawn == NONE)) return 0;
    return matches(t->top, t->color) & (t->phase == DRAWN ? BIT(t->drawn) : ANY_CARD);
}

static void list_plays(const Table *t, int seat, Set cards, Moves *plays) {
    plays->size = 0;
    EACH(card, &t->seats[seat].hand) {
        if (!(cards & BIT(card))) continue;
        cards &= ~BIT(card);
        for (int color = 0; color < COLORS; color++)
            if (is_wild(card) || color == color_of(card)) plays->at[plays->size++] = (Move){PLAY, card, color};
    }
}

static void rule_out(Seat *s, Set cards, int spare) {
    for (int at = 0; at < s->hand.size - spare; at++)
        if (s->guesses[at] & ~cards) s->guesses[at] &= ~cards;
}

// games/bots/habits.py, once the card has left the hand.
static Set passed_over(const Table *t, int seat, Move move) {
    bool one_left = cards_of(t, seat) == 1, alarmed = cards_of(t, shortest_other(t, seat)) <= NEARLY_OUT;
    int face = face_of(move.card);
    Set cards = 0, coloured = matches(t->top, t->color) & ~WILDS;
    Set attacking = OF_FACE(SKIP) | OF_FACE(DRAW2), dearer = face <= REVERSE && face != SKIP ? attacking : 0;
    if (is_wild(move.card) && one_left) cards = ~(WILDS | OF_COLOR(move.color));
    if (seat != t->turn || t->phase != TO_PLAY) return cards;
    if (is_wild(move.card)) return cards | (!alarmed ? coloured : face == DRAW4 ? OF_COLOR(t->color) : 0);
    for (int higher = face + 1; face < SKIP && higher <= REVERSE; higher++) dearer |= OF_FACE(higher);
    return (dearer & coloured & (one_left ? ANY_CARD : OF_COLOR(move.color))) | (alarmed && t->rules.penalty && face < SKIP ? BIT(WILD_CARD) : 0);
}

static void remember_play(Table *t, Seat *s, Move move) {
    if (s->named == move.color) s->named = NONE;
    if (s->shunned == move.color) s->shunned = NONE;
    if (is_wild(move.card)) s->named = move.color;
    if (t->phase == DRAWN) return;  // the last guess goes
    if (move.color != t->color) s->shunned = t->color;
    int gone = NONE;
    for (int at = 0; at < s->hand.size; at++) {
        bool fits = s->guesses[at] & BIT(move.card) || (s != &t->seats[t->turn] && COUNT(s->guesses[at]) > 1);
        if (fits && (gone == NONE || COUNT(s->guesses[at]) < COUNT(s->guesses[gone]))) gone = at;
    }
    if (gone == NONE) {
        gone = 0;
        s->erratic = true;
        for (int at = 0; at < s->hand.size; at++)
            if (COUNT(s->guesses[at]) > 1) s->guesses[at] = ANY_CARD;
    }
    memmove(s->guesses + gone, s->guesses + gone + 1, (s->hand.size - gone - 1) * sizeof(Set));
}

static void play(Table *t, int seat, Move move) {
    Seat *s = &t->seats[seat];
    remember_play(t, s, move);
    take(&s->hand, move.card);
    if (move.card == DRAW4_CARD) memcpy(t->before_draw4, s->guesses, sizeof s->guesses);
    if (!s->erratic) rule_out(s, passed_over(t, seat, move), 0);
    t->honest = is_honest(t, seat);
    add(&t->discards, t->top);
    t->top = move.card;
    t->color_before = t->color;
    t->color = move.color;
    t->jumpable = true;
    t->idle_turns = 0;
    if (s->hand.size) {
        act(t, seat);
        for (int other = 0; t->rules.jump_in && !is_wild(t->top) && other < t->rules.seats; other++)
            if (other != t->turn && !t->seats[other].erratic) rule_out(&t->seats[other], BIT(t->top), 0);
    } else {
        draw_cards(t, next_seat(t, seat), cards_drawn_for(face_of(move.card)));
        t->winner = seat;
        t->phase = OVER;
    }
}

static void challenge(Table *t, int seat) {
    Seat *accused = &t->seats[t->attacker];
    accused->trusted = t->honest;
    accused->erratic |= !t->honest;
    if (!t->honest) memcpy(accused->guesses, t->before_draw4, sizeof accused->guesses);
    t->seats[seat].challenger |= accused->hand.size < SUSPICIOUS_HAND;
    for (int at = 0; seat == LEARNER && at < accused->hand.size; at++) accused->guesses[at] = BIT(accused->hand.at[at]);
    if (t->honest) {
        rule_out(&t->seats[seat], answers(t, t->top, t->color), 0);
        suffer(t, seat, 6);
    } else {
        draw_cards(t, t->attacker, 4);
        t->phase = TO_PLAY;
    }
}

static void apply(Table *t, int seat, Move move) {
    Seat *s = &t->seats[seat];
    int held = s->hand.size;
    t->jumpable = false;
    switch (move.type) {
    case PLAY: play(t, seat, move); break;
    case ACCEPT:
        rule_out(s, answers(t, t->top, t->color), 0);
        suffer(t, seat, cards_drawn_for(face_of(t->top)));
        break;
    case CHALLENGE: challenge(t, seat); break;
    case DRAW:
        draw_cards(t, seat, 1);
        t->drawn = s->hand.size > held ? s->hand.at[held] : NONE;
        t->phase = DRAWN;
        rule_out(s, matches(t->top, t->color), 1);
        break;
    case PASS:
        rule_out(s, matches(t->top, t->color), 0);
        t->idle_turns = t->drawn == NONE ? t->idle_turns + 1 : 0;
        turn_after(t, seat);
        break;
    case CHOOSE_COLOR:
        t->color = move.color;
        t->phase = TO_PLAY;
        break;
    case WAIT: break;
    }
    if (++t->turn_moves >= MAX_TURN_MOVES || t->idle_turns >= t->rules.seats) t->phase = OVER;
}
