#include "analysis/hitches.h"
#include "analysis/typical.h"
#include "analysis/words.h"
#include "report/outline.h"
#include "store/text.h"

#define MOST_SHOWN 8

static const struct {
  const char *name;
  const char *phrase;
} kinds[] = {
  [ZOE_CAUSE_LONGER] = { "longer", " ran longer" },
  [ZOE_CAUSE_MORE_OFTEN] = { "more often", " ran more often" },
  [ZOE_CAUSE_NEW] = { "new", " is new" },
  [ZOE_CAUSE_LESS] = { "less", " took less" },
  [ZOE_CAUSE_OUTSIDE] = { "outside", "" },
  [ZOE_CAUSE_PROFILER] = { "profiler", "" },
};

char *
zoe_cause_describe (const ZoeCause *cause)
{
  g_autofree char *path = zoe_word_path (cause->thread, cause->path);

  return g_strdup_printf ("%s%s, %s (%s)",
                          cause->kind == ZOE_CAUSE_OUTSIDE ? "Time outside any zone" : cause->name,
                          kinds[cause->kind].phrase, zoe_word_change ((double) cause->extra).text, path);
}

char *
zoe_hitch_group_describe_rhythm (const ZoeHitchGroup *group)
{
  ZoeWord seconds = zoe_word_number ((double) group->every_time / 1e9);

  if (group->every_frames == 0)
    return group->every_time > 0 ? g_strdup_printf ("every %s s", seconds.text) : NULL;
  if (group->every_time == 0)
    return g_strdup_printf ("every %" G_GUINT64_FORMAT " frames", group->every_frames);
  return g_strdup_printf ("every %" G_GUINT64_FORMAT " frames (%s s)", group->every_frames, seconds.text);
}

G_GNUC_PRINTF (2, 3)
static void
add_line (GString *text, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  zoe_append_printable (text, line);
  g_string_append_c (text, '\n');
}

static void
print_cause (GString *text, const ZoeCause *cause)
{
  g_autofree char *path = zoe_word_path (cause->thread, cause->path);
  const char *indent = "              ";

  add_line (text, "%12s  %s%s", zoe_word_change ((double) cause->extra).text, cause->name,
            kinds[cause->kind].phrase);
  add_line (text, "%s%s%s%s", indent, path, cause->awaited_in != NULL ? ", waited for in " : "",
            cause->awaited_in != NULL ? cause->awaited_in : "");
  if (cause->kind == ZOE_CAUSE_OUTSIDE)
    add_line (text, "%s%s, against %s", indent, zoe_word_time ((double) cause->time).text,
              zoe_word_time (cause->typical_time).text);
  else
    add_line (text, "%s%s in %" G_GUINT64_FORMAT " call%s, against %s in %s", indent,
              zoe_word_time ((double) cause->time).text, cause->calls, cause->calls == 1 ? "" : "s",
              zoe_word_time (cause->typical_time).text, zoe_word_number (cause->typical_calls).text);
  if (cause->lost_share > 0)
    add_line (text, "%sThe frame then missed its turn, and %s of waiting for the next is counted here.",
              indent, zoe_word_time ((double) cause->lost_share).text);
  for (char **note = cause->notes; *note != NULL; note++)
    add_line (text, "%s%s", indent, *note);
}

static void
print_hitches (GString *text, const ZoeHitches *hitches)
{
  g_string_append_printf (text, "\nHitches: %" G_GUINT64_FORMAT, hitches->n_hitches);
  if (hitches->n_explained < hitches->n_hitches)
    g_string_append_printf (text, ", of which the %" G_GUINT64_FORMAT " worst are grouped",
                            hitches->n_explained);
  g_string_append_c (text, '\n');

  for (const ZoeHitchGroup *group = hitches->groups; group != hitches->groups + hitches->n_groups; group++) {
    g_autofree char *path = zoe_word_path (group->cause->thread, group->cause->path),
                    *rhythm = zoe_hitch_group_describe_rhythm (group);

    add_line (text, "%12s  %u × %s%s%s%s; the worst is frame %" G_GUINT64_FORMAT,
              zoe_word_change ((double) group->excess).text, group->n_frames, path,
              group->cause->kind == ZOE_CAUSE_OUTSIDE ? ", outside any zone" : "", rhythm != NULL ? ", " : "",
              rhythm != NULL ? rhythm : "", group->slowest);
  }
}

static char *
print_text (const ZoeExplanation *explanation, const ZoeHitches *hitches, gboolean all)
{
  GString *text = g_string_new (NULL);
  gint64 length = zoe_frame_length (&explanation->frame), rest = 0;
  gint64 least =
      explanation->n_causes > 0
          ? MAX (explanation->causes->extra, -explanation->causes[explanation->n_causes - 1].extra) / 50
          : 0;
  guint hidden = 0;

  g_string_append_printf (text,
                          "Frame %" G_GUINT64_FORMAT " took %s. Typical frames near it take %s: %s.\n\n",
                          explanation->frame.number, zoe_word_time ((double) length).text,
                          zoe_word_time ((double) explanation->typical_length).text,
                          zoe_word_change ((double) (length - explanation->typical_length)).text);
  for (guint i = 0; i < explanation->n_causes; i++) {
    const ZoeCause *cause = &explanation->causes[i];

    if (all || (ABS (cause->extra) > least && (i < MOST_SHOWN || i + 1 == explanation->n_causes))) {
      print_cause (text, cause);
    } else {
      rest += cause->extra;
      hidden++;
    }
  }
  if (hidden > 0)
    add_line (text, "%12s  in %u smaller change%s", zoe_word_change ((double) rest).text, hidden,
              hidden == 1 ? "" : "s");
  if (hitches != NULL)
    print_hitches (text, hitches);
  return g_string_free (text, FALSE);
}

static void
open_cause (ZoeOutline *json, const ZoeCause *cause)
{
  zoe_outline_open (json, NULL, '{');
  zoe_outline_add_text (json, "name", cause->name);
  zoe_outline_add_texts (json, "path", cause->path);
  zoe_outline_add_text (json, "thread", cause->thread);
}

static void
add_cause (ZoeOutline *json, const ZoeCause *cause)
{
  open_cause (json, cause);
  zoe_outline_add_text (json, "kind", kinds[cause->kind].name);
  zoe_outline_add_integer (json, "extra_ns", cause->extra);
  zoe_outline_add_integer (json, "missed_refresh_ns", cause->lost_share);
  zoe_outline_add_integer (json, "self_ns", cause->time);
  zoe_outline_add_real (json, "typical_self_ns", cause->typical_time);
  zoe_outline_add_integer (json, "calls", (gint64) cause->calls);
  zoe_outline_add_real (json, "typical_calls", cause->typical_calls);
  zoe_outline_add_text (json, "waited_for_in", cause->awaited_in);
  zoe_outline_add_texts (json, "notes", cause->notes);
  zoe_outline_close (json, '}');
}

static void
add_group (ZoeOutline *json, const ZoeHitchGroup *group)
{
  open_cause (json, group->cause);
  zoe_outline_open (json, "frames", '[');
  for (guint i = 0; i < group->n_frames; i++)
    zoe_outline_add_integer (json, NULL, (gint64) group->frames[i]);
  zoe_outline_close (json, ']');
  zoe_outline_add_integer (json, "slowest_frame", (gint64) group->slowest);
  zoe_outline_add_integer (json, "excess_ns", group->excess);
  zoe_outline_add_integer (json, "every_frames", (gint64) group->every_frames);
  zoe_outline_add_integer (json, "every_ns", group->every_time);
  zoe_outline_close (json, '}');
}

char *
zoe_explanation_print (const ZoeExplanation *explanation, const ZoeHitches *hitches, ZoeReportStyle style,
                       gboolean all)
{
  if (style != ZOE_REPORT_JSON)
    return print_text (explanation, hitches, all);

  ZoeOutline outline = zoe_outline_start (), *json = &outline;
  gint64 length = zoe_frame_length (&explanation->frame);

  zoe_outline_add_integer (json, "frame", (gint64) explanation->frame.number);
  zoe_outline_add_integer (json, "duration_ns", length);
  zoe_outline_add_integer (json, "typical_ns", explanation->typical_length);
  zoe_outline_add_integer (json, "excess_ns", length - explanation->typical_length);
  zoe_outline_open (json, "causes", '[');
  for (guint i = 0; i < explanation->n_causes; i++)
    add_cause (json, &explanation->causes[i]);
  zoe_outline_close (json, ']');

  if (hitches != NULL) {
    zoe_outline_add_integer (json, "hitch_count", (gint64) hitches->n_hitches);
    zoe_outline_open (json, "hitches", '[');
    for (guint i = 0; i < hitches->n_groups; i++)
      add_group (json, &hitches->groups[i]);
    zoe_outline_close (json, ']');
  }
  return zoe_outline_finish (json, explanation->notices);
}
