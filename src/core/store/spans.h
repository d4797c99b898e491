/* Sets of times, as arrays of ZoeSpan. */
#pragma once

#include "store/zone.h"

/* Orders any structs whose first member is a time. */
int zoe_compare_starts (gconstpointer a, gconstpointer b);

/* For many bare numbers in no order, on which zoe_sort() would mispredict most comparisons. */
void zoe_sort_times (gint64 *times, gsize count);

/* Of `count` structs that start with a span and are in order, the first to end after `time`, or `count`. */
gsize zoe_spans_find (gconstpointer items, gsize count, gsize item_size, gint64 time);

/* Sorts the spans and joins those that touch. Returns the time that they cover. */
gint64 zoe_spans_unite (GArray *spans);
