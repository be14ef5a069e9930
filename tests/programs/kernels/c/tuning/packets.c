#include "mix.h"
#include "next.h"

enum { PING, MOVE, SCORE, CHAT, TRUNCATED, UNKNOWN_KIND, OUT_OF_RANGE };

struct reader { unsigned char *at, *end; };

union message {
    struct { unsigned x, y; } move;
    unsigned long score;
    struct { unsigned char *text; unsigned length; } chat;
    unsigned kind;
};

static unsigned char stream[600];

static unsigned char *take(reader, count)
register struct reader *reader;
unsigned count;
{
    unsigned char *taken = reader->at;

    if ((unsigned) (reader->end - taken) < count)
        return 0;
    reader->at += count;
    return taken;
}

static int word(reader, value)
struct reader *reader;
unsigned *value;
{
    register unsigned char *bytes = take(reader, 2);

    if (!bytes)
        return 0;
    *value = (unsigned) bytes[0] << 8 | bytes[1];
    return 1;
}

static int decode(reader, message)
struct reader *reader;
register union message *message;
{
    register unsigned char *byte = take(reader, 1);
    int i;

    if (!byte)
        return TRUNCATED;
    switch (*byte & 7) {
    case 0:
        return PING;
    case 1:
    case 2:
        if (!word(reader, &message->move.x) || !word(reader, &message->move.y))
            return TRUNCATED;
        return message->move.x > (unsigned) 60000L || message->move.y > (unsigned) 50000L ? OUT_OF_RANGE : MOVE;
    case 3:
    case 4:
        message->score = 0;
        for (i = 0; i < 3; i++) {
            if (!(byte = take(reader, 1)))
                return TRUNCATED;
            message->score = message->score << 7 | (*byte & 0x7F);
            if (*byte < 0x80)
                return SCORE;
        }
        return OUT_OF_RANGE;
    case 5:
        if (!(byte = take(reader, 1)))
            return TRUNCATED;
        message->chat.length = *byte & 15;
        message->chat.text = take(reader, message->chat.length);
        return message->chat.text ? CHAT : TRUNCATED;
    default:
        message->kind = *byte & 7;
        return UNKNOWN_KIND;
    }
}

unsigned run(seed)
unsigned seed;
{
    register unsigned i, checksum = 0;
    unsigned start;
    unsigned long score = 0;
    struct reader reader;
    union message message;
    int outcome;

    for (i = 0; i < 600; i++)
        stream[i] = seed = next(seed);
    for (start = 0; start < 30; start++) {
        reader.at = stream + start * 7;
        reader.end = stream + 600;
        while ((outcome = decode(&reader, &message)) != TRUNCATED)
            switch (outcome) {
            case PING:
                checksum ^= 1;
                break;
            case MOVE:
                checksum = mix(checksum, message.move.x ^ message.move.y);
                break;
            case SCORE:
                score += message.score;
                break;
            case CHAT:
                for (i = 0; i < message.chat.length; i++)
                    checksum = mix(checksum, message.chat.text[i]);
                break;
            case UNKNOWN_KIND:
                checksum = mix(checksum, message.kind);
                break;
            default:
                checksum = ~checksum;
            }
    }
    return checksum ^ (unsigned) score ^ (unsigned) (score >> 16);
}
