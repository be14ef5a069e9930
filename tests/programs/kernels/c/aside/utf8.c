#include "mix.h"
#include "next.h"

#define LENGTH 400
#define REPLACEMENT 0xFFFD

/* Between characters, no bytes are missing. */
struct decoder {
    unsigned long code, least;
    unsigned missing, length;
    unsigned units[LENGTH];
};

static char original[] = "Gr\303\274\303\237e aus K\303\266ln! \303\207a co\303\273te 5 \342\202\254. \
\320\237\321\200\320\270\320\262\320\265\321\202, \320\274\320\270\321\200. \
\344\272\224\345\255\220\346\243\213 is a game for two \360\237\216\262\360\237\231\202. ";
static unsigned char text[LENGTH];

static void push(decoder, unit)
register struct decoder *decoder;
unsigned unit;
{
    decoder->units[decoder->length++] = unit;
}

static void finish(decoder)
register struct decoder *decoder;
{
    unsigned long code = decoder->code;

    if (code < decoder->least || code > 0x10FFFFL || (code >= 0xD800L && code < 0xE000L))
        push(decoder, REPLACEMENT);
    else if (code >= 0x10000L) {
        code -= 0x10000L;
        push(decoder, 0xD800 | (unsigned) (code >> 10));
        push(decoder, 0xDC00 | ((unsigned) code & 0x3FF));
    } else
        push(decoder, (unsigned) code);
}

static void start(decoder, byte)
register struct decoder *decoder;
register unsigned byte;
{
    if (byte < 0x80)
        push(decoder, byte);
    else if (byte < 0xC0 || byte > 0xF7)
        push(decoder, REPLACEMENT);
    else if (byte < 0xE0) {
        decoder->code = byte & 0x1F;
        decoder->missing = 1;
        decoder->least = 0x80;
    } else if (byte < 0xF0) {
        decoder->code = byte & 0x0F;
        decoder->missing = 2;
        decoder->least = 0x800;
    } else {
        decoder->code = byte & 0x07;
        decoder->missing = 3;
        decoder->least = 0x10000L;
    }
}

static void feed(decoder, bytes, count)
register struct decoder *decoder;
unsigned char *bytes;
unsigned count;
{
    register unsigned byte;

    for (; count > 0; count--) {
        byte = *bytes++;
        if (decoder->missing == 0)
            start(decoder, byte);
        else if ((byte & 0xC0) == 0x80) {
            decoder->code = decoder->code << 6 | (byte & 0x3F);
            if (--decoder->missing == 0)
                finish(decoder);
        } else {
            decoder->missing = 0;
            push(decoder, REPLACEMENT);
            start(decoder, byte);
        }
    }
}

unsigned run(seed)
unsigned seed;
{
    struct decoder decoder;
    register unsigned i;
    unsigned round, piece, checksum = 0;

    for (i = 0; i < LENGTH; i++)
        text[i] = original[i % (sizeof original - 1)];
    for (round = 0; round < 16; round++) {
        seed = next(seed);
        text[seed % LENGTH] = seed >> 8;
        decoder.missing = decoder.length = 0;
        piece = 16 + seed % 32;
        for (i = 0; i < LENGTH; i += piece)
            feed(&decoder, text + i, LENGTH - i < piece ? LENGTH - i : piece);
        for (i = 0; i < decoder.length; i++)
            checksum = mix(checksum, decoder.units[i]);
    }
    return checksum;
}
