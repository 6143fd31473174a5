// games/bots/standing.py, and the reward that follows from it.

// Under `penalty`, what staying below the target is worth beside having the lowest score.
static const double WORTH_OF_SURVIVING = 0.25;

typedef struct { double spread, first, last, rivalry[MAX_SEATS]; } Standing;

static bool counts_penalties(const Table *t) { return t->rules.penalty && !t->rules.one_partija; }

static int highest_score(const Table *t) {
    int highest = 0;
    for (int seat = 0; seat < t->rules.seats; seat++) highest = t->scores[seat] > highest ? t->scores[seat] : highest;
    return highest;
}

static Standing standing_of(const Table *t) {
    Standing now = {.spread = SPREAD * sqrt(1 + (t->rules.target - highest_score(t)) / (double)POINTS_A_PARTIJA)};
    double below = 0, above = 0;
    for (int seat = 1; seat < t->rules.seats; seat++) {
        below += now.rivalry[seat] = counts_penalties(t) ? exp((t->scores[LEARNER] - t->scores[seat]) / now.spread) : 1;
        above += 1 / now.rivalry[seat];
    }
    for (int seat = 1; seat < t->rules.seats; seat++) now.rivalry[seat] = now.rivalry[seat] / below - 1.0 / (t->rules.seats - 1);
    now.first = 1 / (1 + below);
    now.last = 1 / (1 + above);
    return now;
}

static bool has_lowest_score(const Table *t) {
    for (int seat = 1; seat < t->rules.seats; seat++)
        if (t->scores[seat] <= t->scores[LEARNER]) return false;
    return true;
}

static bool match_is_over(const Table *t) { return t->rules.one_partija || highest_score(t) >= t->rules.target; }

static double prospects(const Table *t) {
    if (match_is_over(t)) return has_lowest_score(t) + WORTH_OF_SURVIVING * (t->scores[LEARNER] < t->rules.target);
    Standing now = standing_of(t);
    return now.first + WORTH_OF_SURVIVING * (1 - now.last);
}

// By how much a point moves the prospects, in percent; never so little that one partija's reward could swamp the rest.
static double stake(const Table *t) {
    Standing now = standing_of(t);
    return 100 * (0.03 + now.first * (1 - now.first) + WORTH_OF_SURVIVING * now.last * (1 - now.last)) / now.spread;
}

// Scores the partija, and returns what it gained the learner, in points. Where only going out counts, that is worth 100.
static double settle(Table *t) {
    double before = prospects(t), a_point = stake(t) / 100, all = 0;
    for (int seat = 0; seat < t->rules.seats; seat++) {
        int held = points_in(&t->seats[seat].hand);
        all += held;
        if (t->rules.penalty || t->winner != NONE) t->scores[t->rules.penalty ? seat : t->winner] += held;
    }
    if (counts_penalties(t)) return (prospects(t) - before) / a_point;
    double prize = t->rules.one_partija ? 100 : all;
    return t->winner == NONE ? 0 : t->winner == LEARNER ? prize : -prize / (t->rules.seats - 1);
}
