#include "mix.h"
#include "next.h"

char *memcpy();
int memcmp();

#define LONGEST 8
#define NONE 1000

static char words[] = "board border castle corner capture player playing piece place window winner square stone turn";
static char sounds[] = "01230120022455012623010202";

static unsigned word_length(word)
char *word;
{
    register char *end = word;

    while (*end && *end != ' ')
        end++;
    return end - word;
}

static void soundex(word, length, code)
char *word, *code;
unsigned length;
{
    register unsigned i, used = 1;
    int letter, sound, last = sounds[word[0] - 'a'];

    code[0] = word[0];
    code[1] = code[2] = code[3] = '0';
    for (i = 1; i < length; i++) {
        letter = word[i];
        sound = sounds[letter - 'a'];
        if (sound != '0' && sound != last && used < 4)
            code[used++] = sound;
        if (letter != 'h' && letter != 'w')
            last = sound;
    }
}

static unsigned distance(from, from_length, to, to_length)
char *from, *to;
unsigned from_length, to_length;
{
    unsigned row[LONGEST + 1];
    register unsigned j, best;
    unsigned i, diagonal;

    for (j = 0; j <= LONGEST; j++)
        row[j] = j;
    for (i = 0; i < from_length; i++) {
        diagonal = row[0];
        row[0] = i + 1;
        for (j = 0; j < to_length; j++) {
            best = diagonal + (from[i] != to[j]);
            diagonal = row[j + 1];
            if (diagonal + 1 < best)
                best = diagonal + 1;
            if (row[j] + 1 < best)
                best = row[j] + 1;
            row[j + 1] = best;
        }
    }
    return row[to_length];
}

/* Returns the best word's penalty, or NONE. */
static unsigned suggest(typed, typed_length, best)
char *typed;
unsigned typed_length, *best;
{
    char sound[4], code[4];
    register char *word;
    register unsigned length;
    unsigned penalty, number = 0, least = NONE;

    soundex(typed, typed_length, sound);
    for (word = words; word < words + sizeof words; word += length + 1, number++) {
        length = word_length(word);
        if (length > typed_length + 2 || typed_length > length + 2)
            continue;
        soundex(word, length, code);
        penalty = 2 * distance(typed, typed_length, word, length) + (memcmp(code, sound, 4) != 0);
        if (penalty < least) {
            least = penalty;
            *best = number;
        }
    }
    return least;
}

unsigned run(seed)
unsigned seed;
{
    char typed[LONGEST], *word;
    register unsigned i, length;
    unsigned round, number, penalty, checksum = 0;

    for (round = 0; round < 2; round++)
        for (word = words; word < words + sizeof words;) {
            length = word_length(word);
            memcpy(typed, word, length);
            word += length + 1;
            seed = next(seed);
            typed[seed % length] = 'a' + (seed >> 8) % 26;
            if (seed & 16) {
                length--;
                for (i = 2; i < length; i++)
                    typed[i] = typed[i + 1];
            }
            if ((penalty = suggest(typed, length, &number)) != NONE)
                checksum = mix(mix(checksum, number), penalty);
        }
    return checksum;
}
