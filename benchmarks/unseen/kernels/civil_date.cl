// Splits timestamps, in ticks since 1970 and not negative, into a date (YYYYMMDD) and a time (HHMMSS).
__kernel void civil_date(int n, long ticks_per_second, __global const long *timestamps, __global int *dates,
                         __global int *times) {
    int i = get_global_id(0);
    if (i >= n)
        return;

    long seconds = timestamps[i] / ticks_per_second;
    int second = seconds % 86400;
    times[i] = second / 3600 * 10000 + second / 60 % 60 * 100 + second % 60;

    // Years count from 1 March of year 0, so that a leap day ends its year, century and 400-year cycle.
    int day = seconds / 86400 + 719468;
    int century = (4 * day + 3) / 146097;
    day -= century * 146097 / 4;
    int year = (4 * day + 3) / 1461;
    day -= year * 1461 / 4;
    int month = (5 * day + 2) / 153;
    day -= (153 * month + 2) / 5;
    year += 100 * century + (month >= 10);
    dates[i] = year * 10000 + ((month + 2) % 12 + 1) * 100 + day + 1;
}
