#include "mix.h"
#include "next.h"

#define ITEMS 60

struct item {
    unsigned code, price, count, minimum;
    unsigned long takings;
    unsigned char shelf, on_offer;
};

static struct item items[ITEMS];

/* Returns -1 if there is no such item. */
static int sell(code, wanted)
unsigned code, wanted;
{
    register struct item *item;
    unsigned sold, price;

    for (item = items; item < items + ITEMS; item++)
        if (item->code == code) {
            sold = wanted < item->count ? wanted : item->count;
            price = item->on_offer ? item->price - item->price / 4 : item->price;
            item->count -= sold;
            item->takings += (unsigned long) sold * price;
            return sold;
        }
    return -1;
}

static void restock()
{
    register struct item *item;

    for (item = items; item < items + ITEMS; item++)
        if (item->count < item->minimum) {
            item->count += 2 * item->minimum;
            item->on_offer = !item->on_offer;
        }
}

static unsigned long value_of_shelf(shelf)
unsigned shelf;
{
    register struct item *item;
    unsigned long value = 0;

    for (item = items; item < items + ITEMS; item++)
        if (item->shelf == shelf)
            value += (unsigned long) item->price * item->count;
    return value;
}

static unsigned best_seller()
{
    register struct item *item, *best = items;

    for (item = items + 1; item < items + ITEMS; item++)
        if (item->takings >= best->takings)
            best = item;
    return best - items;
}

unsigned run(seed)
unsigned seed;
{
    register struct item *item;
    register unsigned i;
    unsigned day, offers, checksum = 0;
    int sold;

    for (i = 0, item = items; i < ITEMS; i++, item++) {
        seed = next(seed);
        item->code = i * 37 % 64;
        item->price = 50 + seed % 2000;
        item->count = seed >> 11;
        item->minimum = 4 + (seed & 7);
        item->shelf = i % 5;
    }
    for (day = 0; day < 40; day++) {
        for (i = 0; i < 30; i++) {
            seed = next(seed);
            sold = sell(seed % 64, 1 + (seed >> 13));
            checksum = mix(checksum, sold < 0 ? 99 : sold);
        }
        restock();
        for (i = 0; i < 5; i++)
            checksum = mix(checksum, (unsigned) (value_of_shelf(i) >> 4));
        offers = 0;
        for (item = items; item < items + ITEMS; item++)
            if (item->on_offer)
                offers++;
        checksum = mix(checksum, offers);
        checksum = mix(checksum, best_seller());
    }
    return checksum;
}
