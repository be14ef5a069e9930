#include "mix.h"
#include "next.h"

char *memset();

#define TEAMS 16

struct team {
    unsigned char id, won, drawn, lost;
    int scored, conceded;
};

static struct team table[TEAMS];

static int points(team)
register struct team *team;
{
    return 3 * team->won + team->drawn;
}

static int compare(team, other)
register struct team *team, *other;
{
    int order = points(team) - points(other);

    if (order == 0)
        order = (team->scored - team->conceded) - (other->scored - other->conceded);
    if (order == 0)
        order = team->scored - other->scored;
    return order;
}

static void record(id, scored, conceded)
unsigned id;
int scored, conceded;
{
    register struct team *team;

    for (team = table; team < table + TEAMS; team++)
        if (team->id == id) {
            team->scored += scored;
            team->conceded += conceded;
            if (scored > conceded)
                team->won++;
            else if (scored == conceded)
                team->drawn++;
            else
                team->lost++;
            return;
        }
}

static void rank()
{
    register struct team *place, *unsorted;
    struct team team;

    for (unsorted = table + 1; unsorted < table + TEAMS; unsorted++) {
        team = *unsorted;
        for (place = unsorted; place > table && compare(&team, place - 1) > 0; place--)
            *place = place[-1];
        *place = team;
    }
}

unsigned run(seed)
unsigned seed;
{
    register unsigned i;
    unsigned season, day, home, away, chasing, defeats, checksum = 0;
    int home_goals, away_goals, leader;

    for (season = 0; season < 4; season++) {
        memset(table, 0, sizeof table);
        for (i = 0; i < TEAMS; i++)
            table[i].id = i;
        for (day = 0; day < 2 * (TEAMS - 1); day++) {
            for (i = 0; i < TEAMS / 2; i++) {
                home = (day + i) % (TEAMS - 1);
                away = i == 0 ? TEAMS - 1 : (day + TEAMS - 1 - i) % (TEAMS - 1);
                seed = next(seed);
                home_goals = seed % 5;
                away_goals = seed >> 14;
                record(home, home_goals, away_goals);
                record(away, away_goals, home_goals);
            }
            rank();
            leader = points(table);
            chasing = defeats = 0;
            for (i = 1; i < TEAMS && points(table + i) + 6 >= leader; i++)
                chasing++;
            for (i = TEAMS - 1; i >= TEAMS - 3; i--)
                defeats += table[i].lost;
            checksum = mix(mix(checksum, chasing), defeats);
        }
        for (i = 0; i < TEAMS; i++)
            checksum = mix(checksum, table[i].id);
    }
    return checksum;
}
