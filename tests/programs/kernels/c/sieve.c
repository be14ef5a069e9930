#define SIZE 8190

static char flags[SIZE];

static unsigned count_primes()
{
    register unsigned i, k;
    unsigned prime, count = 0;

    for (i = 0; i < SIZE; i++)
        flags[i] = 1;
    for (i = 0; i < SIZE; i++)
        if (flags[i]) {
            prime = i + i + 3;
            for (k = i + prime; k < SIZE; k += prime)
                flags[k] = 0;
            count++;
        }
    return count;
}

unsigned run(seed)
unsigned seed;
{
    unsigned round, total = 0;

    for (round = 0; round < seed % 16 + 6; round++)
        total += count_primes();
    return total;
}
