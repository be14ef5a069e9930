#include "next.h"

static int array[1000];

static void insertion_sort(items, length)
register int *items;
unsigned length;
{
    register unsigned j;
    unsigned i;
    int item;

    for (i = 1; i < length; i++) {
        item = items[i];
        for (j = i; j > 0 && items[j - 1] > item; j--)
            items[j] = items[j - 1];
        items[j] = item;
    }
}

static void quicksort(items, length)
int *items;
unsigned length;
{
    register unsigned i, j;
    int pivot, item;

    if (length <= 10) {
        insertion_sort(items, length);
        return;
    }
    pivot = items[length / 2];
    i = 0;
    j = length - 1;
    for (;;) {
        while (items[i] < pivot)
            i++;
        while (items[j] > pivot)
            j--;
        if (i >= j)
            break;
        item = items[i];
        items[i] = items[j];
        items[j] = item;
        i++;
        j--;
    }
    quicksort(items, i);
    quicksort(items + i, length - i);
}

unsigned run(seed)
unsigned seed;
{
    register unsigned i, checksum = 0;
    unsigned round;

    for (round = 0; round < 12; round++) {
        for (i = 0; i < 1000; i++) {
            seed = next(seed);
            array[i] = seed;
        }
        quicksort(array, 1000);
        for (i = 0; i < 1000; i++)
            checksum = checksum * 3 + array[i];
    }
    return checksum;
}
