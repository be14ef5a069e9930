#include "mix.h"
#include "next.h"

char *memset();

#define RANKS 13
#define PLAYERS 6

enum { HIGH_CARD, PAIR, TWO_PAIRS, THREE, STRAIGHT, FLUSH, FULL_HOUSE, FOUR, STRAIGHT_FLUSH };

struct card {
    unsigned char rank, suit;
};

struct score {
    unsigned char category, rank, pips;
};

static struct card deck[52];
static unsigned wins[PLAYERS];

static void score_hand(hand, score)
register struct card *hand;
struct score *score;
{
    unsigned char counts[RANKS];
    register int i;
    int rank = 0, most = 0, different = 0, pips = 0, is_flush, is_straight;

    memset(counts, 0, sizeof counts);
    for (i = 0; i < 5; i++) {
        counts[hand[i].rank]++;
        pips += hand[i].rank;
    }
    for (i = 0; i < RANKS; i++) {
        if (counts[i] >= most) {
            most = counts[i];
            rank = i;
        }
        if (counts[i] > 0)
            different++;
    }
    is_flush = 1;
    for (i = 1; is_flush && i < 5; i++)
        is_flush = hand[i].suit == hand[0].suit;
    is_straight = most == 1;
    for (i = 0; is_straight && i < 5; i++)
        is_straight = hand[i].rank + 4 >= rank;
    if (is_flush)
        score->category = is_straight ? STRAIGHT_FLUSH : FLUSH;
    else if (is_straight)
        score->category = STRAIGHT;
    else if (most == 4)
        score->category = FOUR;
    else if (most == 3)
        score->category = different == 2 ? FULL_HOUSE : THREE;
    else if (most == 2)
        score->category = different == 3 ? TWO_PAIRS : PAIR;
    else
        score->category = HIGH_CARD;
    score->rank = rank;
    score->pips = pips;
}

static int compare(score, other)
register struct score *score, *other;
{
    if (score->category != other->category)
        return score->category - other->category;
    if (score->rank != other->rank)
        return score->rank - other->rank;
    return score->pips - other->pips;
}

static void shuffle(seed)
unsigned *seed;
{
    register unsigned last, other;
    struct card card;

    for (last = 51; last > 0; last--) {
        *seed = next(*seed);
        other = *seed % (last + 1);
        card = deck[last];
        deck[last] = deck[other];
        deck[other] = card;
    }
}

unsigned run(seed)
unsigned seed;
{
    struct score score, best;
    register unsigned i;
    unsigned deal, winner, checksum = 0;

    for (i = 0; i < 52; i++) {
        deck[i].rank = i / 4;
        deck[i].suit = i % 4;
    }
    for (deal = 0; deal < 60; deal++) {
        shuffle(&seed);
        score_hand(deck, &best);
        winner = 0;
        for (i = 1; i < PLAYERS; i++) {
            score_hand(deck + 5 * i, &score);
            if (compare(&score, &best) >= 0) {
                best = score;
                winner = i;
            }
        }
        wins[winner]++;
        checksum = mix(mix(checksum, best.category), best.rank);
    }
    for (i = 0; i < PLAYERS; i++)
        checksum = mix(checksum, wins[i]);
    return checksum;
}
