#include "next.h"

static unsigned char buffer[1024];

static unsigned crc16(crc, bytes, length)
register unsigned crc;
unsigned char *bytes;
unsigned length;
{
    register int bit;

    while (length--) {
        crc ^= (unsigned) *bytes++ << 8;
        for (bit = 0; bit < 8; bit++)
            crc = crc & 0x8000 ? crc << 1 ^ 0x1021 : crc << 1;
    }
    return crc;
}

unsigned run(seed)
unsigned seed;
{
    register unsigned i;
    unsigned crc = 0xFFFF;

    for (i = 0; i < 1024; i++) {
        seed = next(seed);
        buffer[i] = seed;
    }
    for (i = 0; i < 24; i++)
        crc = crc16(crc, buffer + i, 1024 - i);
    return crc;
}
