// Plays matches in which `hard` learns. docs/bots.md gives the method.
#include "cards.h"
#include "table.h"
#include "opponents.h"
#include "odds.h"
#include "standing.h"
#include "situation.h"
#include "outlook.h"
#include "hard.h"
#include "position.h"
#include "network.h"

#define PARTS(type) (int)(sizeof(type) / sizeof(float))
_Static_assert(PARTS(Situation) + PARTS(Outlook) <= MOST_INPUTS && PARTS(Position) <= MOST_INPUTS, "raise MOST_INPUTS");

enum { FINE = 1 << 24 };  // the steps of a lot
enum { BATCH = 128 };     // partijas between two changes of the weights
enum { MOST_TURNS = 64 };
static const float CARRY = 0.5;  // how much of a surprise is put down to the turn before it: the lambda of TD(lambda)
static const float RARE = 0.01;  // a move that is less likely than this is not worth playing out

typedef struct {
    int partijas;
    float rate, temperature;
    void (*watch)(const void *numbers, int count);  // if set, is told all that a choice goes by, and each reward
} Lesson;

typedef struct {
    Pass seen;            // by the actor, which is the bot's own network
    float worth, chance;  // by the actor, and so of being tried
    Table after;          // at the learner's next turn or choice
    Moves next;
    Pass judged;          // by the critic
    float value;
} Option;

typedef struct { Pass judged; float surprise; } Turn;

typedef struct {
    Student actor, critic;
    Inputs situation;
    Option options[MOST_MOVES];
    Turn turns[MOST_TURNS];  // that the critic has yet to learn from
    int unreviewed, partijas;
} Learner;

const int learner_size = sizeof(Learner), student_size = sizeof(Student), network_size = sizeof(Network);

static void tell(const Lesson *lesson, const void *numbers, int count) {
    if (lesson->watch) lesson->watch(numbers, count);
}

// The first seat from this one on that can jump in, or else the seat on turn.
static int next_to_move(const Table *t, int seat) {
    for (; t->jumpable && seat < t->rules.seats; seat++) {
        const Cards *hand = &t->seats[seat].hand;
        if (seat != t->turn && !t->rules.easy[seat] && playable(t, seat) && memchr(hand->at, t->top, hand->size))
            return seat;
    }
    return t->turn;
}

// Plays on until the learner has a choice or a new turn, and lists its options. With none, the partija is over.
static void play_on(Table *t, Moves *options, bool learner_waits) {
    for (; t->phase != OVER; learner_waits = false) {
        int seat = next_to_move(t, LEARNER + learner_waits);
        if (seat != LEARNER) {
            apply(t, seat, t->rules.easy[seat] ? easy(t, seat) : normal(t, seat));
            continue;
        }
        list_options(t, options);
        if (options->size > 1 || (t->turn == LEARNER && t->phase == TO_PLAY)) return;
        apply(t, LEARNER, options->at[0]);
    }
    options->size = 0;
}

// The partija's reward, as the critic foresees it or as it came.
static float foresee(const Learner *l, const Table *t, const Standing *standing, Pass *judged) {
    if (t->phase == OVER) {
        int held[MAX_SEATS];
        count_hands(t, held);
        return reward(t, standing, held, t->winner);
    }
    Position position = position_of(t, standing);
    gather(&judged->given, &position, PARTS(Position), 0);
    return forward(&l->critic.weights, judged, &(Wide){0});
}

// Gives each option its worth and its chance, and draws the one to try.
static int choose(Learner *l, Table *t, const Standing *standing, const Moves *moves, const Lesson *lesson) {
    Option *options = l->options;
    options[0].chance = 1;
    if (moves->size == 1) return 0;
    Odds odds;
    count_cards(t, &odds);
    Situation now = situation_of(t, &odds, standing);
    tell(lesson, &now, PARTS(Situation));
    gather(&l->situation, &now, PARTS(Situation), 0);
    Wide shared = weigh(&l->actor.weights, &l->situation, (Wide){0});
    float best = -INFINITY, total = 0;
    for (int at = 0; at < moves->size; at++) {
        Outlook outlook = look_ahead(t, &odds, standing, moves->at[at]);
        tell(lesson, &outlook, PARTS(Outlook));
        gather(&options[at].seen.given, &outlook, PARTS(Outlook), PARTS(Situation));
        options[at].worth = forward(&l->actor.weights, &options[at].seen, &shared);
        tell(lesson, &options[at].worth, 1);
        best = options[at].worth > best ? options[at].worth : best;
    }
    for (int at = 0; at < moves->size; at++)
        total += options[at].chance = expf((options[at].worth - best) / lesson->temperature);
    for (int at = 0; at < moves->size; at++) options[at].chance /= total;
    int tried = 0;
    float lot = (float)below(&t->chance, FINE) / FINE;
    while (tried < moves->size - 1 && (lot -= options[tried].chance) >= 0) tried++;
    tell(lesson, &(float){tried}, 1);
    return tried;
}

// Plays each likely option out, from the same hands and pile. The actor learns by how much their values differ.
// Returns the value of the position: that of the average try.
static float compare(Learner *l, const Table *t, const Standing *standing, const Moves *moves, int tried) {
    Option *likely[MOST_MOVES];
    int count = 0;
    float total = 0, value = 0, worth = 0;
    for (int at = 0; at < moves->size; at++) {
        Option *option = &l->options[at];
        if (at == tried && option->chance < RARE) option->chance = RARE;
        if (option->chance < RARE) continue;
        bool waits = moves->at[at].type == WAIT;
        copy_table(&option->after, t);
        if (!waits) apply(&option->after, LEARNER, moves->at[at]);
        play_on(&option->after, &option->next, waits);
        option->value = foresee(l, &option->after, standing, &option->judged);
        likely[count++] = option;
        total += option->chance;
        value += option->chance * option->value;
        worth += option->chance * option->worth;
    }
    if (count > 1) {
        Wide shared = {0};
        for (int at = 0; at < count; at++) {
            float error = (likely[at]->value - value / total) - (likely[at]->worth - worth / total);
            backward(&l->actor, &likely[at]->seen, standing->stake * likely[at]->chance * error, &shared);
        }
        blame(&l->actor, &l->situation, shared);
    }
    return value / total;
}

// The critic learns from how much better than foreseen things went after each turn.
static void review(Learner *l, float stake) {
    for (float surprise = 0; l->unreviewed;) {
        Turn *turn = &l->turns[--l->unreviewed];
        surprise = turn->surprise + CARRY * surprise;
        backward(&l->critic, &turn->judged, stake * surprise, &(Wide){0});
    }
}

static void play_partija(Learner *l, Table *t, const Lesson *lesson) {
    Standing standing = standing_at(t, t->scores);
    Option *last = l->options;
    deal(t);
    play_on(t, &last->next, false);
    last->value = foresee(l, t, &standing, &last->judged);
    while (t->phase != OVER) {
        if (l->unreviewed == MOST_TURNS) review(l, standing.stake);
        Turn *turn = &l->turns[l->unreviewed++];
        Moves moves = last->next;
        float foreseen = last->value;
        turn->judged = last->judged;
        int tried = choose(l, t, &standing, &moves, lesson);
        turn->surprise = compare(l, t, &standing, &moves, tried) - foreseen;
        last = &l->options[tried];
        copy_table(t, &last->after);
    }
    tell(lesson, &(float){last->value * standing.stake}, 1);
    review(l, standing.stake);
    if (++l->partijas % BATCH) return;
    improve(&l->actor, lesson->rate);
    improve(&l->critic, lesson->rate);
}

// Whole matches, the lineups in turn, until the lesson's partijas are played. Counts them, and those in which the
// learner alone had the best score.
void play_matches(Learner *l, const Lineup *lineups, int kinds, const Lesson *lesson, uint64_t seed,
                  int *matches, int *firsts) {
    Table table = {.chance = seed}, *t = &table;
    for (int until = l->partijas + lesson->partijas, held[MAX_SEATS]; l->partijas < until; ++*matches) {
        table = (Table){.rules = lineups[*matches % kinds], .chance = table.chance};
        t->dealer = below(&t->chance, t->rules.seats);
        do {
            play_partija(l, t, lesson);
            count_hands(t, held);
            add_points(t, held, t->winner, t->scores);
            t->dealer = step_from(t, t->dealer, 1);
        } while (!ends_match(t, t->scores));
        *firsts += counts_penalties(t) ? is_lowest(t, t->scores) : t->winner == LEARNER;
    }
}
