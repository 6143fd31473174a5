// Cards as their places in CARD_NAMES, sets of them as in games/bots/card_sets.py, and chance.
#include <math.h>
#include <stdbool.h>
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
#define EACH(card, cards) for (int i_ = 0, card; i_ < (cards)->size && (card = (cards)->at[i_], true); i_++)
#define COUNT __builtin_popcountll

static bool is_wild(int card) { return card >= WILD_CARD; }
static int color_of(int card) { return is_wild(card) ? NONE : card / 13; }
static int face_of(int card) { return is_wild(card) ? WILD + card - WILD_CARD : card % 13; }
static int copies(int card) { return is_wild(card) ? 4 : face_of(card) ? 2 : 1; }
static int points(int card) { return is_wild(card) ? 50 : face_of(card) < SKIP ? face_of(card) : 20; }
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

static int faces_in(Set set) { return COUNT((set | set >> 13 | set >> 26 | set >> 39) & OF_COLOR(0)); }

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
