#include "mix.h"
#include "next.h"

char *memcpy(), *memset();

#define LENGTH 600
#define LETTERS 8
#define SYMBOLS 32

struct pair {
    unsigned char left, right;
};

static unsigned char motifs[4][4] = { { 0, 1, 2, 3 }, { 4, 4, 5, 0 }, { 6, 1, 2, 7 }, { 3, 5, 0, 1 } };
static unsigned char text[LENGTH], output[LENGTH];
static struct pair rules[SYMBOLS - LETTERS];

/* Returns 0 if no pair is common enough to pay for its rule. */
static int commonest(length, best)
unsigned length;
struct pair *best;
{
    unsigned char counts[SYMBOLS][SYMBOLS];
    register unsigned char *at, *count;
    unsigned char *last = text + length - 1, most = 2;

    memset(counts, 0, sizeof counts);
    for (at = text; at < last; at++) {
        count = &counts[at[0]][at[1]];
        if (*count < 255)
            ++*count;
        if (*count > most) {
            most = *count;
            best->left = at[0];
            best->right = at[1];
        }
    }
    return most > 2;
}

static unsigned replace(length, pair, symbol)
unsigned length, symbol;
struct pair *pair;
{
    register unsigned char *from = text, *to = text;
    unsigned char *end = text + length;

    while (from < end)
        if (from[0] == pair->left && from + 1 < end && from[1] == pair->right) {
            *to++ = symbol;
            from += 2;
        } else
            *to++ = *from++;
    return to - text;
}

static unsigned compress(length)
unsigned length;
{
    register struct pair *rule = rules;
    register unsigned symbol;

    for (symbol = LETTERS; symbol < SYMBOLS && commonest(length, rule); symbol++)
        length = replace(length, rule++, symbol);
    return length;
}

static unsigned char *expand(symbol, at)
unsigned symbol;
unsigned char *at;
{
    register struct pair *rule;

    if (symbol < LETTERS) {
        *at = symbol;
        return at + 1;
    }
    rule = &rules[symbol - LETTERS];
    return expand(rule->right, expand(rule->left, at));
}

unsigned run(seed)
unsigned seed;
{
    register unsigned char *at;
    register unsigned i;
    unsigned char *end;
    unsigned round, length, checksum = 0;

    for (round = 0; round < 2; round++) {
        for (at = text; at < text + LENGTH; at += 4) {
            seed = next(seed);
            memcpy(at, motifs[seed % 4], 4);
            if ((seed & 0x30) == 0)
                at[2] = seed >> 13;
        }
        length = compress(LENGTH);
        end = output;
        for (i = 0; i < length; i++)
            end = expand(text[i], end);
        checksum = mix(checksum, length);
        for (at = output; at < end; at++)
            checksum = mix(checksum, *at);
    }
    return checksum;
}
