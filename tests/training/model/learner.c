// Plays partijas in which `hard` also tries moves that it does not think the best, and records them.
#include "cards.h"
#include "table.h"
#include "opponents.h"
#include "standing.h"
#include "outlook.h"
#include "position.h"

enum { FINE = 1 << 30 };  // the steps of a lot
const int position_size = POSITION, most_positions = 2 * MAX_TURN_MOVES;

typedef struct {
    const double (*weights)[SITUATION];
    double temperature;
    int room, positions, choices, partijas, matches, firsts;
    double (*position)[POSITION];  // at each turn or choice of the learner
    int *chosen_at;                // by choice: its position
    double (*departure)[PARTS];    // by choice: the tried move's outlook, less that of the average try
    double (*situation)[SITUATION];
    double *reward;                // by partija
    double *stake;                 // by partija: how much a point of its reward matters
    int *length;                   // by partija: its positions
} Record;

static Move explore(Table *t, const Moves *moves, Record *record) {
    const Cards *hand = &t->seats[LEARNER].hand;
    int leader = shortest_other(t, LEARNER), fewest = cards_of(t, leader);
    Standing standing = standing_of(t);
    double urgency = counts_penalties(t) * 2 * SPREAD / standing.spread;
    double now[SITUATION] = {
        1, 2.0 / hand->size, hand->size == 2, 1.0 / fewest, fewest == 1, fmin(points_in(hand), 150) / 100,
        urgency * standing.first, urgency * standing.last, 2 * standing.rivalry[leader] / fewest,
    };
    double weights[PARTS] = {0}, parts[moves->size][PARTS], odds[moves->size], best = -INFINITY, total = 0;
    for (int part = 0; part < PARTS; part++)
        for (int each = 0; each < SITUATION; each++) weights[part] += record->weights[part][each] * now[each];
    Odds cards = count_cards(t);
    for (int move = 0; move < moves->size; move++) {
        look_ahead(t, &cards, &standing, moves->at[move], parts[move]);
        odds[move] = 0;
        for (int part = 0; part < PARTS; part++) odds[move] += weights[part] * parts[move][part];
        best = fmax(best, odds[move]);
    }
    for (int move = 0; move < moves->size; move++) total += odds[move] = exp((odds[move] - best) / record->temperature);
    int tried = 0;
    for (double lot = total * below(&t->chance, FINE) / FINE; tried < moves->size - 1 && (lot -= odds[tried]) >= 0;) tried++;

    double *departure = memcpy(record->departure[record->choices], parts[tried], sizeof parts[tried]);
    for (int move = 0; move < moves->size; move++)
        for (int part = 0; part < PARTS; part++) departure[part] -= odds[move] * (1 / total) * parts[move][part];
    memcpy(record->situation[record->choices], now, sizeof now);
    record->chosen_at[record->choices++] = record->positions;
    return moves->at[tried];
}

// games/bots/hard.py.
static Move hard(Table *t, Record *record) {
    const Cards *hand = &t->seats[LEARNER].hand;
    Set cards = playable(t, LEARNER) & set_of(hand);
    bool on_turn = t->turn == LEARNER, duel = t->rules.seats == 2;
    if (!cards && faces_draw4(t, LEARNER)) {
        const Seat *accused = &t->seats[t->attacker];
        Odds odds = count_cards(t);
        bool suspected = !accused->trusted && (duel || accused->erratic);
        Seat before = *accused;
        memcpy(before.guesses, t->before_draw4, sizeof before.guesses);
        return (Move){suspected && lacks(&odds, &before, OF_COLOR(t->color_before)) < 0.5 ? CHALLENGE : ACCEPT, NONE, NONE};
    }
    if (!cards) return normal(t, LEARNER);
    if (t->seats[next_seat(t, LEARNER)].challenger && !is_honest(t, LEARNER) && cards != BIT(DRAW4_CARD))
        cards &= ~BIT(DRAW4_CARD);
    Moves moves;
    list_plays(t, LEARNER, cards, &moves);
    if (hand->size == 1) return moves.at[0];
    if (!on_turn && !is_wild(t->top) && !has_twin_jump(t, t->top)) return without_playing(t, LEARNER);
    if (!(cards & ~WILDS) && (!on_turn || (duel && t->pile.size))) moves.at[moves.size++] = without_playing(t, LEARNER);
    return moves.size == 1 ? moves.at[0] : explore(t, &moves, record);
}

static Move decide(Table *t, int seat, Record *record) {
    if (seat != LEARNER) return t->rules.easy[seat] ? easy(t, seat) : normal(t, seat);
    int choices = record->choices;
    Move move = hard(t, record);
    if (record->choices > choices || (t->turn == LEARNER && t->phase == TO_PLAY))
        describe(t, record->position[record->positions++]);
    return move;
}

static void step(Table *t, Record *record) {
    for (int seat = 0; seat < t->rules.seats; seat++) {
        if (seat == t->turn || !count_in(&t->seats[seat].hand, playable(t, seat))) continue;
        Move jump = decide(t, seat, record);
        if (jump.type != WAIT) {
            apply(t, seat, jump);
            return;
        }
    }
    apply(t, t->turn, decide(t, t->turn, record));
}

// Whole matches, until at least so many partijas are played. False if the record ran out of room.
bool play_matches(const Lineup *lineups, int kinds, int partijas, uint64_t seed, Record *record) {
    for (Table table = {.chance = seed}; record->partijas < partijas; record->matches++) {
        table = (Table){.rules = lineups[record->matches % kinds], .chance = table.chance};
        table.dealer = below(&table.chance, table.rules.seats);
        do {
            int first = record->positions, partija = record->partijas++;
            if (first + most_positions > record->room || partija == record->room) return false;
            for (deal(&table); table.phase != OVER;) step(&table, record);
            record->length[partija] = record->positions - first;
            record->stake[partija] = counts_penalties(&table) ? stake(&table) : 1;
            record->reward[partija] = settle(&table);
            table.dealer = step_from(&table, table.dealer, 1);
        } while (!match_is_over(&table));
        record->firsts += table.rules.penalty && !table.rules.one_partija ? has_lowest_score(&table) : table.winner == LEARNER;
    }
    return true;
}
