// Cards as their places in CARD_NAMES, sets of them as in games/bots/card_sets.py, and chance.
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { NONE = -1, COLORS = 4, NAMES = 54, DECK = 108, WILD_CARD = 52, DRAW4_CARD = 53 };
enum { SKIP = 10, REVERSE, DRAW2, WILD, DRAW4 };  // faces, after the numbers

typedef uint64_t Set;
typedef struct { int size; int8_t at[DECK]; } Cards;

#define BIT(card) ((Set)1 << (card))
#define ANY_CARD (BIT(NAMES) - 1)
#define WILDS (BIT(WILD_CARD) | BIT(DRAW4_CARD))
#define OF_COLOR(color) ((BIT(13) - 1) << 13 * (color))
#define OF_FACE(face) ((BIT(0) | BIT(13) | BIT(26) | BIT(39)) << (face))
#define ACTIONS (OF_FACE(SKIP) | OF_FACE(REVERSE) | OF_FACE(DRAW2))
#define EACH(card, cards) for (int i_ = 0, card; i_ < (cards)->size && (card = (cards)->at[i_], true); i_++)
#define COUNT __builtin_popcountll

#define A_COLOR 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 20, 20, 20
static const int8_t POINTS[NAMES] = {A_COLOR, A_COLOR, A_COLOR, A_COLOR, 50, 50};

static bool is_wild(int card) { return card >= WILD_CARD; }
static int color_of(int card) { return is_wild(card) ? NONE : card / 13; }
static int face_of(int card) { return is_wild(card) ? WILD + card - WILD_CARD : card % 13; }
static int copies(int card) { return is_wild(card) ? 4 : face_of(card) ? 2 : 1; }
static int points(int card) { return POINTS[card]; }
static bool attacks(int face) { return face == SKIP || face == DRAW2 || face == DRAW4; }

static Set matches(int top, int color) {
    return WILDS | (color == NONE ? 0 : OF_COLOR(color)) | (is_wild(top) ? 0 : OF_FACE(face_of(top)));
}

static Set set_of(const Cards *cards) {
    Set set = 0;
    EACH(card, cards) set |= BIT(card);
    return set;
}

static int count_in(const Cards *cards, Set set) {
    int count = 0;
    EACH(card, cards) count += set >> card & 1;
    return count;
}

static int points_in(const Cards *cards) {
    int sum = 0;
    EACH(card, cards) sum += points(card);
    return sum;
}

static Set faces_in(Set set) { return (set | set >> 13 | set >> 26 | set >> 39) & OF_COLOR(0); }

// What is counted of a hand, in one look.
typedef struct { Set held, twice; int size, points, wilds, draw4s, colors, longest, lengths[COLORS]; } Shape;

static Shape shape_of(const Cards *hand) {
    Shape shape = {.size = hand->size};
    EACH(card, hand) {
        shape.twice |= shape.held & BIT(card) & ~WILDS;
        shape.held |= BIT(card);
        shape.points += points(card);
        shape.wilds += card == WILD_CARD;
        shape.draw4s += card == DRAW4_CARD;
    }
    for (int color = 0; color < COLORS; color++) {
        int length = shape.lengths[color] = COUNT(shape.held & OF_COLOR(color)) + COUNT(shape.twice & OF_COLOR(color));
        shape.colors += length > 0;
        shape.longest = length > shape.longest ? length : shape.longest;
    }
    return shape;
}

static int coloured_in(const Shape *shape, Set set) {
    return COUNT(shape->held & set & ~WILDS) + COUNT(shape->twice & set);
}

// The cards on which one of its coloured cards can be played.
static Set covered_by(const Shape *shape) {
    Set covered = OF_FACE(0) * faces_in(shape->held & ~WILDS);
    for (int color = 0; color < COLORS; color++) covered |= shape->lengths[color] ? OF_COLOR(color) | WILDS : 0;
    return covered;
}

static void add(Cards *cards, int card) { cards->at[cards->size++] = card; }

static int take_at(Cards *cards, int index) {
    int card = cards->at[index];
    memmove(cards->at + index, cards->at + index + 1, --cards->size - index);
    return card;
}

static void take(Cards *cards, int card) { take_at(cards, (int8_t *)memchr(cards->at, card, cards->size) - cards->at); }

// Knuth's MMIX generator, of which only the high half is used.
static int below(uint64_t *chance, int bound) {
    *chance = *chance * 6364136223846793005u + 1442695040888963407u;
    return (*chance >> 32) * bound >> 32;
}

static void shuffle(uint64_t *chance, Cards *cards) {
    for (int last = cards->size - 1; last > 0; last--) {
        int other = below(chance, last + 1), card = cards->at[last];
        cards->at[last] = cards->at[other];
        cards->at[other] = card;
    }
}
