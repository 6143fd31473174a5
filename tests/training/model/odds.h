// games/bots/odds.py, for the learner.

// Each different guess at a hand, how many held cards it stands for, and how many unseen cards fit it.
typedef struct { Set cards; int count; float fitting; } Guess;
typedef struct { int size; Guess at[DECK]; } Guessed;

typedef struct {
    Set layers[4];  // the nth holds the names of which more than n copies are unseen
    Guessed hands[MAX_SEATS];
} Odds;

static int unseen(const Odds *odds, Set cards) {
    int count = 0;
    for (int layer = 0; layer < 4; layer++) count += COUNT(odds->layers[layer] & cards);
    return count;
}

static float share(const Odds *odds, Set cards, Set among) {
    int all = unseen(odds, among);
    return all ? (float)unseen(odds, cards & among) / all : 0;
}

static void guess_at(Odds *odds, int seat, const Set *guesses, int cards) {
    Guessed *hand = &odds->hands[seat];
    hand->size = 0;
    for (int at = 0; at < cards; at++) {
        if (!at || guesses[at] != guesses[at - 1]) {
            int fitting = unseen(odds, guesses[at]);
            hand->at[hand->size++] = (Guess){guesses[at], 0, fitting ? fitting : 1};
        }
        hand->at[hand->size - 1].count++;
    }
}

static void see(Odds *odds, int card) {
    Set *layers = odds->layers, bit = BIT(card);
    for (int layer = 0; layer < 3; layer++) layers[layer] &= layers[layer + 1] | ~bit;
    layers[3] &= ~bit;
}

static void count_cards(const Table *t, Odds *odds) {
    memcpy(odds->layers, (Set[]){ANY_CARD, ANY_CARD & ~OF_FACE(0), WILDS, WILDS}, sizeof odds->layers);
    see(odds, t->top);
    EACH(card, &t->discards) see(odds, card);
    EACH(card, &t->seats[LEARNER].hand) see(odds, card);
    for (int seat = 1; seat < t->rules.seats; seat++) guess_at(odds, seat, t->seats[seat].guesses, cards_of(t, seat));
}

static float lacks(const Odds *odds, int seat, Set cards) {
    const Guessed *hand = &odds->hands[seat];
    float chance = 1;
    for (int at = 0; at < hand->size; at++) {
        float misses = 1 - unseen(odds, cards & hand->at[at].cards) / hand->at[at].fitting;
        for (int card = 0; card < hand->at[at].count; card++) chance *= misses;
    }
    return chance;
}

static float expects(const Odds *odds, int seat, Set cards) {
    const Guessed *hand = &odds->hands[seat];
    float count = 0;
    for (int at = 0; at < hand->size; at++)
        count += hand->at[at].count * unseen(odds, cards & hand->at[at].cards) / hand->at[at].fitting;
    return count;
}

static float expected_points(const Odds *odds, int seat) {
    return 4.5f * expects(odds, seat, ~ACTIONS & ~WILDS) + 20 * expects(odds, seat, ACTIONS)
           + 50 * expects(odds, seat, WILDS);
}
