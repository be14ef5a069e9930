#include "mix.h"
#include "next.h"

#define SAMPLES 400
#define STEPS 49

struct predictor {
    int sample, index;
};

static int steps[STEPS] = {
    16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107, 118, 130, 143, 157, 173, 190,
    209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552
};
static int changes[8] = { -1, -1, -1, -1, 2, 4, 6, 8 };
static int sound[SAMPLES], heard[SAMPLES];
static unsigned char packed[SAMPLES / 2];

static int decode(predictor, code)
register struct predictor *predictor;
unsigned code;
{
    register int step = steps[predictor->index];
    int sample, index, difference = step >> 3;

    if (code & 4)
        difference += step;
    if (code & 2)
        difference += step >> 1;
    if (code & 1)
        difference += step >> 2;
    sample = predictor->sample + (code & 8 ? -difference : difference);
    index = predictor->index + changes[code & 7];
    predictor->index = index < 0 ? 0 : index >= STEPS ? STEPS - 1 : index;
    return predictor->sample = sample < -2048 ? -2048 : sample > 2047 ? 2047 : sample;
}

static unsigned encode(predictor, sample)
struct predictor *predictor;
int sample;
{
    register int difference = sample - predictor->sample, step = steps[predictor->index];
    unsigned bit, code = 0;

    if (difference < 0) {
        code = 8;
        difference = -difference;
    }
    for (bit = 4; bit != 0; bit >>= 1) {
        if (difference >= step) {
            code |= bit;
            difference -= step;
        }
        step >>= 1;
    }
    decode(predictor, code);
    return code;
}

static void pack(samples, count, bytes)
register int *samples;
unsigned count;
register unsigned char *bytes;
{
    struct predictor predictor;
    unsigned high;

    predictor.sample = predictor.index = 0;
    for (; count > 0; count -= 2) {
        high = encode(&predictor, *samples++);
        *bytes++ = high << 4 | encode(&predictor, *samples++);
    }
}

static void unpack(bytes, count, samples)
register unsigned char *bytes;
unsigned count;
register int *samples;
{
    struct predictor predictor;

    predictor.sample = predictor.index = 0;
    for (; count > 0; count--, bytes++) {
        *samples++ = decode(&predictor, *bytes >> 4);
        *samples++ = decode(&predictor, *bytes & 15);
    }
}

unsigned run(seed)
unsigned seed;
{
    register unsigned i;
    unsigned checksum = 0;
    int tone, level, speed, error, worst;

    for (tone = 0; tone < 6; tone++) {
        level = 0;
        speed = 60 + 40 * tone;
        for (i = 0; i < SAMPLES; i++) {
            seed = next(seed);
            speed -= level >> 5;
            level += speed;
            sound[i] = level + (int) (seed & 63);
        }
        pack(sound, SAMPLES, packed);
        unpack(packed, SAMPLES / 2, heard);
        worst = 0;
        for (i = 0; i < SAMPLES; i++) {
            if ((error = sound[i] - heard[i]) < 0)
                error = -error;
            if (error > worst)
                worst = error;
        }
        checksum = mix(checksum, worst);
        for (i = 0; i < SAMPLES / 2; i++)
            checksum = mix(checksum, packed[i]);
    }
    return checksum;
}
