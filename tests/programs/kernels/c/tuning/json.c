#include "mix.h"
#include "next.h"

char *strcpy();
unsigned strlen();

#define MAX_DEPTH 8

/* Any other error is the byte that was not expected. */
enum { OK, TRUNCATED, TOO_DEEP, TOO_LARGE };

struct reader {
    char *rest;
    unsigned total, letters;
};

static char *documents[3] = {
    "{\"name\": \"Ada\", \"born\": 1815, \"tags\": [\"maths\", \"notes\"], \"alive\": false}",
    "[[1, 22, 333], [], {\"path\": \"C:\\\\GAMES\", \"size\": 40960}, null, true]",
    "{\"window\": {\"title\": \"A \\\"new\\\" file\", \"at\": [120, 48], \"menu\": {}}}"
};

static int unexpected(c)
int c;
{
    return c == 0 ? TRUNCATED : c;
}

static int accept(reader, wanted)
register struct reader *reader;
int wanted;
{
    while (*reader->rest == ' ')
        reader->rest++;
    if (*reader->rest != wanted)
        return 0;
    reader->rest++;
    return 1;
}

static int expect(reader, wanted)
struct reader *reader;
int wanted;
{
    return accept(reader, wanted) ? OK : unexpected(*reader->rest);
}

static int string(reader)
register struct reader *reader;
{
    register int c;

    while ((c = *reader->rest++) != '"') {
        if (c == '\\')
            c = *reader->rest++;
        if (c == 0)
            return TRUNCATED;
        reader->letters++;
    }
    return OK;
}

static int scalar(reader)
register struct reader *reader;
{
    int c = *reader->rest++;
    unsigned number;
    char *ending;

    if (c >= '0' && c <= '9') {
        for (number = c - '0'; (c = *reader->rest) >= '0' && c <= '9'; reader->rest++) {
            if (number > 6553 || (number == 6553 && c > '5'))
                return TOO_LARGE;
            number = number * 10 + (c - '0');
        }
        reader->total += number;
        return OK;
    }
    switch (c) {
    case '"':
        return string(reader);
    case 't':
        ending = "rue";
        break;
    case 'f':
        ending = "alse";
        break;
    case 'n':
        ending = "ull";
        break;
    default:
        return unexpected(c);
    }
    while (*ending)
        if ((c = *reader->rest++) != *ending++)
            return unexpected(c);
    return OK;
}

static int value(reader, depth)
register struct reader *reader;
int depth;
{
    int close, error;

    if (accept(reader, '['))
        close = ']';
    else if (accept(reader, '{'))
        close = '}';
    else
        return scalar(reader);
    if (depth == MAX_DEPTH)
        return TOO_DEEP;
    if (accept(reader, close))
        return OK;
    do {
        if (close == '}')
            if ((error = expect(reader, '"')) != OK || (error = string(reader)) != OK
                || (error = expect(reader, ':')) != OK)
                return error;
        if ((error = value(reader, depth + 1)) != OK)
            return error;
    } while (accept(reader, ','));
    return expect(reader, close);
}

unsigned run(seed)
unsigned seed;
{
    char text[80];
    struct reader reader;
    unsigned round, error, checksum = 0;

    for (round = 0; round < 240; round++) {
        strcpy(text, documents[round % 3]);
        seed = next(seed);
        text[seed % strlen(text)] = '0' + (seed >> 13);
        reader.rest = text;
        reader.total = reader.letters = 0;
        error = value(&reader, 0);
        checksum = mix(checksum, error == OK ? mix(reader.total, reader.letters) : error);
    }
    return checksum;
}
