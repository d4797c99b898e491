#include "cli/range.h"

#include "cli/command.h"

#include <math.h>

#define LONGEST_NS 4e18 /* so that it can be added to any capture's start */

void
range_add_options (Range *range, GArray *entries)
{
  const GOptionEntry own[] = {
    { "from", 0, 0, G_OPTION_ARG_STRING, &range->from, "Start this far into the capture, as 250ms or 1.5s",
      "TIME" },
    { "to", 0, 0, G_OPTION_ARG_STRING, &range->to, "End this far into the capture", "TIME" },
    { "frames", 0, 0, G_OPTION_ARG_STRING, &range->frames, "Only these frames, as 7, 10-20 or 10-", "A-B" },
    { "from-marker", 0, 0, G_OPTION_ARG_STRING, &range->from_marker, "Start at this marker", "NAME" },
    { "to-marker", 0, 0, G_OPTION_ARG_STRING, &range->to_marker, "End at the next such marker", "NAME" },
  };

  g_array_append_vals (entries, own, G_N_ELEMENTS (own));
}

void
range_add_name_option (Range *range, GArray *entries)
{
  const GOptionEntry own = {
    "name", 0, 0, G_OPTION_ARG_STRING, &range->scope.name, "Only rows that have this text or pattern", "TEXT"
  };
  g_array_append_val (entries, own);
}

void
range_add_track_options (Range *range, GArray *entries)
{
  ZoeScope *scope = &range->scope;
  const GOptionEntry own[] = {
    { "track", 0, 0, G_OPTION_ARG_STRING_ARRAY, &scope->tracks, "Only these tracks or groups", "PATTERN" },
    { "all-tracks", 0, 0, G_OPTION_ARG_NONE, &scope->all_tracks, "Async, sampled and summary tracks too" },
    { "group", 0, 0, G_OPTION_ARG_STRING_ARRAY, &scope->groups, "Treat these threads as one",
      "[NAME=]PATTERN" },
    { "ungroup", 0, 0, G_OPTION_ARG_NONE, &scope->ungrouped, "Ignore the program's own thread groups" },
    { "category", 0, 0, G_OPTION_ARG_STRING_ARRAY, &scope->categories, "Only zones of these categories",
      "PATTERN" },
  };

  g_array_append_vals (entries, own, G_N_ELEMENTS (own));
}

/* Leaves `ns` alone if there is no text. */
static gboolean
parse_time (const char *option, const char *text, gint64 origin, gint64 *ns)
{
  static const struct {
    const char *name;
    double ns;
  } units[] = { { "", 1e6 }, { "s", 1e9 }, { "ms", 1e6 }, { "us", 1e3 }, { "µs", 1e3 }, { "ns", 1 } };
  char *unit;

  if (text == NULL)
    return TRUE;

  double number = g_ascii_strtod (text, &unit);
  for (gsize i = 0; i < G_N_ELEMENTS (units) && unit != text; i++) {
    if (g_str_equal (unit + strspn (unit, " "), units[i].name) && number >= 0 && isfinite (number)) {
      *ns = origin + llround (MIN (number * units[i].ns, LONGEST_NS));
      return TRUE;
    }
  }
  fail ("%s takes a time from the capture's start, such as 250ms or 1.5s, and not “%s”.", option, text);
  return FALSE;
}

static gboolean
parse_frames (const char *text, guint64 *first, guint64 *last)
{
  g_auto (GStrv) ends = g_strsplit (text, "-", 2);
  const char *second = ends[0] != NULL && ends[1] != NULL ? ends[1] : ends[0];

  *last = G_MAXUINT64;
  if (ends[0] != NULL && g_ascii_string_to_unsigned (ends[0], 10, 0, G_MAXUINT64, first, NULL) &&
      (*second == '\0' || g_ascii_string_to_unsigned (second, 10, *first, G_MAXUINT64, last, NULL)))
    return TRUE;
  fail ("--frames takes frame numbers, such as 7, 10-20 or 10-, and not “%s”.", text);
  return FALSE;
}

gboolean
range_check (const Range *range)
{
  int starts = (range->from != NULL) + (range->from_marker != NULL) + (range->frames != NULL),
      ends = (range->to != NULL) + (range->to_marker != NULL) + (range->frames != NULL);
  ZoeSpan span = { 0, G_MAXINT64 };
  guint64 first, last;

  if (starts > 1 || ends > 1) {
    fail ("Give each end of the range once: as a time, as a marker, or with --frames.");
    return FALSE;
  }
  if (!parse_time ("--from", range->from, 0, &span.start) || !parse_time ("--to", range->to, 0, &span.end))
    return FALSE;
  if (span.start >= span.end)
    fail ("--to must be later than --from.");
  return span.start < span.end && (range->frames == NULL || parse_frames (range->frames, &first, &last));
}

gboolean
range_resolve (Range *range, const ZoeCapture *capture)
{
  g_autoptr (GError) error = NULL;
  ZoeSpan *span = &range->scope.range;
  guint64 first, last;

  *span = ZOE_RANGE_ALL;
  if (!range_check (range))
    return FALSE;

  parse_time ("--from", range->from, capture->span.start, &span->start);
  parse_time ("--to", range->to, capture->span.start, &span->end);
  if (range->frames != NULL && parse_frames (range->frames, &first, &last))
    zoe_range_of_frames (capture, first, last, span, &error);
  if (range->from_marker != NULL)
    zoe_range_find_marker (capture, range->from_marker, G_MININT64, &span->start, &error);
  if (range->to_marker != NULL && error == NULL)
    zoe_range_find_marker (capture, range->to_marker, span->start, &span->end, &error);
  if (error != NULL || !zoe_scope_check (&range->scope, capture, &error)) {
    fail_with (error);
    return FALSE;
  }
  if (span->start <= capture->span.end && span->start <= span->end)
    return TRUE;
  fail ("The range starts after %s.", span->start > span->end ? "it ends" : "the capture's end");
  return FALSE;
}

void
range_clear (Range *range)
{
  g_free (range->from);
  g_free (range->to);
  g_free (range->frames);
  g_free (range->from_marker);
  g_free (range->to_marker);
  zoe_scope_clear (&range->scope);
}
