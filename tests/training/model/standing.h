// games/bots/standing.py, and the reward that follows from it.

// Under `penalty`, what staying below the target is worth beside having the lowest score.
static const float WORTH_OF_SURVIVING = 0.05;

typedef struct {
    float spread, first, last, rivalry[MAX_SEATS];
    float prospects;  // what the learner plays for under `penalty`
    float stake;      // by how much a point moves the prospects, in percent; never so little that a reward is huge
} Standing;

static bool counts_penalties(const Table *t) { return t->rules.penalty && !t->rules.one_partija; }

static int highest_of(const Table *t, const int *scores) {
    int highest = 0;
    for (int seat = 0; seat < t->rules.seats; seat++) highest = scores[seat] > highest ? scores[seat] : highest;
    return highest;
}

static bool ends_match(const Table *t, const int *scores) {
    return t->rules.one_partija || highest_of(t, scores) >= t->rules.target;
}

static bool is_lowest(const Table *t, const int *scores) {
    for (int seat = 1; seat < t->rules.seats; seat++)
        if (scores[seat] <= scores[LEARNER]) return false;
    return true;
}

static Standing standing_at(const Table *t, const int *scores) {
    int room = t->rules.target - highest_of(t, scores);
    float partijas = t->rules.one_partija ? 1 : FEWEST_PARTIJAS + room / POINTS_A_PARTIJA;
    float hoped = scores[LEARNER] - EDGE * partijas, below = 0, above = 0;
    Standing now = {.spread = SPREAD * sqrtf(partijas)};
    for (int seat = 1; seat < t->rules.seats; seat++) {
        below += now.rivalry[seat] = counts_penalties(t) ? expf((hoped - scores[seat]) / now.spread) : 1;
        above += 1 / now.rivalry[seat];
    }
    for (int seat = 1; seat < t->rules.seats; seat++)
        now.rivalry[seat] = now.rivalry[seat] / below - 1.0f / (t->rules.seats - 1);
    now.first = 1 / (1 + below);
    now.last = 1 / (1 + above);
    now.prospects = now.first + WORTH_OF_SURVIVING * (1 - now.last);
    float slope = 0.03f + now.first * (1 - now.first) + WORTH_OF_SURVIVING * now.last * (1 - now.last);
    now.stake = counts_penalties(t) ? 100 * slope / now.spread : 1;
    return now;
}

static void add_points(const Table *t, const int *held, int winner, int *scores) {
    for (int seat = 0; seat < t->rules.seats; seat++)
        if (seat != winner && (t->rules.penalty || winner != NONE))
            scores[t->rules.penalty ? seat : winner] += held[seat];
}

// What the learner gains if `winner` goes out while the hands hold these points. Where only that counts, it is 100.
static float reward(const Table *t, const Standing *before, const int *held, int winner) {
    int scores[MAX_SEATS];
    memcpy(scores, t->scores, sizeof scores);
    add_points(t, held, winner, scores);
    if (counts_penalties(t)) {
        float at_the_end = is_lowest(t, scores) + WORTH_OF_SURVIVING * (scores[LEARNER] < t->rules.target);
        float prospects = ends_match(t, scores) ? at_the_end : standing_at(t, scores).prospects;
        return 100 * (prospects - before->prospects) / before->stake;
    }
    if (winner == NONE) return 0;
    float prize = t->rules.one_partija ? 100 : scores[winner] - t->scores[winner];
    return winner == LEARNER ? prize : -prize / (t->rules.seats - 1);
}

static void count_hands(const Table *t, int *held) {
    for (int seat = 0; seat < t->rules.seats; seat++) held[seat] = points_in(&t->seats[seat].hand);
}
