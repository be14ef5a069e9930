static unsigned long gcd(a, b)
unsigned long a, b;
{
    unsigned long rest;

    while (b != 0) {
        rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static unsigned long square_root(rest)
unsigned long rest;
{
    unsigned long root = 0, bit = 1L << 30;

    while (bit != 0) {
        if (rest >= root + bit) {
            rest -= root + bit;
            root = (root >> 1) + bit;
        } else
            root >>= 1;
        bit >>= 2;
    }
    return root;
}

static unsigned long digit_sum(number)
unsigned long number;
{
    unsigned long sum = 0;

    while (number != 0) {
        sum += number % 10;
        number /= 10;
    }
    return sum;
}

unsigned run(seed)
unsigned seed;
{
    register unsigned round;
    unsigned long state = seed, total = 0, last;

    for (round = 0; round < 1000; round++) {
        last = state;
        state = state * 1664525L + 1013904223L;
        total += gcd(state, last) + square_root(state) + digit_sum(state);
    }
    return (unsigned) total ^ (unsigned) (total >> 16);
}
