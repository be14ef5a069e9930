#include "mix.h"
#include "next.h"

#define WIDTH 24
#define CELLS (WIDTH * 20)
#define NONE (-1)

enum { SEA, ROOT, CHILD };

struct cell {
    int kind;
    union {
        unsigned area;
        int parent;
    } as;
};

static struct cell cells[CELLS];
static unsigned islands, largest;

/* Returns the root of a cell's island, or NONE at sea. */
static int find(cell)
register int cell;
{
    register int root = cell;
    int parent;

    if (cells[cell].kind == SEA)
        return NONE;
    while (cells[root].kind == CHILD)
        root = cells[root].as.parent;
    while (cell != root) {
        parent = cells[cell].as.parent;
        cells[cell].as.parent = root;
        cell = parent;
    }
    return root;
}

static void join(cell, neighbour)
int cell, neighbour;
{
    register int big, small;
    int root;
    unsigned area;

    if ((big = find(neighbour)) == NONE || (root = find(cell)) == big)
        return;
    if (cells[root].as.area > cells[big].as.area) {
        small = big;
        big = root;
    } else
        small = root;
    area = cells[big].as.area += cells[small].as.area;
    cells[small].kind = CHILD;
    cells[small].as.parent = big;
    islands--;
    if (area > largest)
        largest = area;
}

static void raise_land(cell)
register int cell;
{
    int column;

    if (cells[cell].kind != SEA)
        return;
    cells[cell].kind = ROOT;
    cells[cell].as.area = 1;
    islands++;
    if (largest == 0)
        largest = 1;
    column = cell % WIDTH;
    if (column > 0)
        join(cell, cell - 1);
    if (column + 1 < WIDTH)
        join(cell, cell + 1);
    if (cell >= WIDTH)
        join(cell, cell - WIDTH);
    if (cell + WIDTH < CELLS)
        join(cell, cell + WIDTH);
}

unsigned run(seed)
unsigned seed;
{
    register struct cell *cell;
    unsigned round, checksum = 0;

    for (round = 0; round < 5; round++) {
        for (cell = cells; cell < cells + CELLS; cell++)
            cell->kind = SEA;
        islands = largest = 0;
        while (largest < CELLS / 2) {
            seed = next(seed);
            raise_land((int) (seed % CELLS));
            checksum = mix(checksum, islands);
        }
        checksum = mix(checksum, largest);
    }
    return checksum;
}
