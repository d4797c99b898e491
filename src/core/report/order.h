/* Sorts a copy of the keys of large rows, since comparing the rows would miss the cache at each step. */
#pragma once

#include <glib.h>

typedef struct {
  const gint64 *first; /* key. The others follow at this stride, in bytes */
  gsize stride;
  gboolean is_descending;
  GCompareDataFunc break_tie; /* given pointers to two indices. Without it, equal rows keep their order */
  gpointer data;
} ZoeOrderKeys;

/* Returns the indices of `count` rows, in order. */
guint32 *zoe_order_new (guint32 count, ZoeOrderKeys keys);
