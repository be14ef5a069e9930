#include "mix.h"
#include "next.h"

#define STAFF 30
#define DEPARTMENTS 4

enum { HOURLY, SALARIED, COMMISSION };

struct employee {
    unsigned char department, contract;
    /* The rate is for an hour, or on commission for a day. */
    unsigned base, rate;
    unsigned char hours[5];
    unsigned gross;
    unsigned long paid;
};

static struct band {
    unsigned start, percent;
} bands[3] = { { 700, 40 }, { 400, 25 }, { 150, 10 } };

static struct employee staff[STAFF];

static void hire(employee, dice)
register struct employee *employee;
unsigned dice;
{
    switch (dice % 4) {
    case 0:
        employee->contract = SALARIED;
        employee->base = 500 + (dice >> 7);
        break;
    case 1:
        employee->contract = COMMISSION;
        employee->base = 200;
        employee->rate = 40 + (dice >> 10);
        break;
    default:
        employee->contract = HOURLY;
        employee->rate = 8 + (dice >> 12);
    }
    employee->department = (dice >> 4) % DEPARTMENTS;
}

static unsigned earnings(employee)
register struct employee *employee;
{
    register unsigned day;
    unsigned hours = 0, days = 0;

    switch (employee->contract) {
    case HOURLY:
        for (day = 0; day < 5; day++)
            hours += employee->hours[day];
        return hours * employee->rate + (hours > 38 ? (hours - 38) * employee->rate / 2 : 0);
    case COMMISSION:
        for (day = 0; day < 5; day++)
            if (employee->hours[day] >= 7)
                days++;
        return employee->base + employee->rate * days;
    default:
        return employee->base;
    }
}

static unsigned tax_on(income)
register unsigned income;
{
    register struct band *band;
    unsigned tax = 0;

    for (band = bands; band < bands + 3; band++)
        if (income > band->start) {
            tax += (income - band->start) * band->percent / 100;
            income = band->start;
        }
    return tax;
}

unsigned run(seed)
unsigned seed;
{
    register struct employee *employee;
    register unsigned i;
    unsigned week, cost, least, checksum = 0;
    unsigned long total = 0;

    for (employee = staff; employee < staff + STAFF; employee++) {
        seed = next(seed);
        hire(employee, seed);
    }
    for (week = 0; week < 40; week++) {
        for (employee = staff; employee < staff + STAFF; employee++) {
            seed = next(seed);
            for (i = 0; i < 5; i++)
                employee->hours[i] = 4 + (seed >> 3 * i & 7);
            employee->gross = earnings(employee);
            employee->paid += employee->gross - tax_on(employee->gross);
        }
        for (i = 0; i < DEPARTMENTS; i++) {
            cost = 0;
            for (employee = staff; employee < staff + STAFF; employee++)
                if (employee->department == i)
                    cost += employee->gross;
            checksum = mix(checksum, cost);
        }
        least = 0;
        for (employee = staff; employee < staff + STAFF; employee++)
            if (employee->contract == HOURLY && (least == 0 || employee->gross < least))
                least = employee->gross;
        checksum = mix(checksum, least);
    }
    for (employee = staff; employee < staff + STAFF; employee++)
        total += employee->paid;
    return mix(checksum, (unsigned) (total / STAFF));
}
