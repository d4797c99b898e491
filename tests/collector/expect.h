/* Checks on the zones of a capture. */
#pragma once

#include "support.h"

/* The last zone of that name on a track. */
static inline TestZone
find_zone (const ZoeCapture *capture, const char *track, const char *name)
{
  g_autoptr (GArray) zones = test_list_zones (capture, test_find_track (capture, track));

  for (guint i = zones->len; i-- > 0;)
    if (g_str_equal (test_zone (zones, i)->name, name))
      return *test_zone (zones, i);
  g_error ("%s has no zone named %s", track, name);
}

#define assert_details(capture, track, name, expected)                                                       \
  g_assert_cmpstr (find_zone (capture, track, name).details, ==, expected)

/* The number after "key=", or 0. */
static inline gint64
number_in (const char *details, const char *key)
{
  g_autofree char *label = g_strconcat (key, "=", NULL);
  const char *found = strstr (details, label);

  return found != NULL ? g_ascii_strtoll (found + strlen (label), NULL, 10) : 0;
}

#define assert_no_notices(capture) g_assert_cmpstrv ((capture)->notices, ((const char *const[]){ NULL }))

/* Runs the function to its end on a thread of that name. */
static inline void
run_on_thread (const char *name, GThreadFunc function, gpointer data)
{
  g_thread_join (g_thread_new (name, function, data));
}
