#include "next.h"

static unsigned long table[256];
static unsigned char buffer[1024];

static void make_table()
{
    register unsigned index, bit;
    unsigned long crc;

    for (index = 0; index < 256; index++) {
        crc = index;
        for (bit = 0; bit < 8; bit++)
            crc = crc & 1 ? crc >> 1 ^ 0xEDB88320L : crc >> 1;
        table[index] = crc;
    }
}

static unsigned long crc32(crc, bytes, length)
unsigned long crc;
register unsigned char *bytes;
register unsigned length;
{
    while (length--)
        crc = table[(unsigned char) crc ^ *bytes++] ^ crc >> 8;
    return crc;
}

unsigned run(seed)
unsigned seed;
{
    register unsigned i;
    unsigned long crc = 0xFFFFFFFFL;

    make_table();
    for (i = 0; i < 1024; i++) {
        seed = next(seed);
        buffer[i] = seed;
    }
    for (i = 0; i < 64; i++)
        crc = crc32(crc, buffer + i, 1024 - i);
    return (unsigned) crc ^ (unsigned) (crc >> 16);
}
