#include "analysis/hitches.h"
#include "analysis/typical.h"
#include "analysis/words.h"
#include "report/json.h"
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

static JsonObject *
name_cause (const ZoeCause *cause)
{
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "name", cause->name);
  zoe_json_set_texts (object, "path", cause->path);
  json_object_set_string_member (object, "thread", cause->thread);
  return object;
}

static JsonObject *
cause_to_json (const ZoeCause *cause)
{
  JsonObject *object = name_cause (cause);

  json_object_set_string_member (object, "kind", kinds[cause->kind].name);
  json_object_set_int_member (object, "extra_ns", cause->extra);
  json_object_set_int_member (object, "missed_refresh_ns", cause->lost_share);
  json_object_set_int_member (object, "self_ns", cause->time);
  json_object_set_double_member (object, "typical_self_ns", cause->typical_time);
  json_object_set_int_member (object, "calls", (gint64) cause->calls);
  json_object_set_double_member (object, "typical_calls", cause->typical_calls);
  json_object_set_string_member (object, "waited_for_in", cause->awaited_in);
  zoe_json_set_texts (object, "notes", cause->notes);
  return object;
}

static JsonObject *
group_to_json (const ZoeHitchGroup *group)
{
  JsonObject *object = name_cause (group->cause);
  JsonArray *frames = json_array_new ();

  for (guint i = 0; i < group->n_frames; i++)
    json_array_add_int_element (frames, (gint64) group->frames[i]);
  json_object_set_array_member (object, "frames", frames);
  json_object_set_int_member (object, "slowest_frame", (gint64) group->slowest);
  json_object_set_int_member (object, "excess_ns", group->excess);
  json_object_set_int_member (object, "every_frames", (gint64) group->every_frames);
  json_object_set_int_member (object, "every_ns", group->every_time);
  return object;
}

char *
zoe_explanation_print (const ZoeExplanation *explanation, const ZoeHitches *hitches, ZoeReportStyle style,
                       gboolean all)
{
  if (style != ZOE_REPORT_JSON)
    return print_text (explanation, hitches, all);

  JsonObject *object = json_object_new ();
  JsonArray *causes = json_array_new ();
  gint64 length = zoe_frame_length (&explanation->frame);

  json_object_set_int_member (object, "frame", (gint64) explanation->frame.number);
  json_object_set_int_member (object, "duration_ns", length);
  json_object_set_int_member (object, "typical_ns", explanation->typical_length);
  json_object_set_int_member (object, "excess_ns", length - explanation->typical_length);
  for (guint i = 0; i < explanation->n_causes; i++)
    json_array_add_object_element (causes, cause_to_json (&explanation->causes[i]));
  json_object_set_array_member (object, "causes", causes);

  if (hitches != NULL) {
    JsonArray *groups = json_array_new ();

    for (guint i = 0; i < hitches->n_groups; i++)
      json_array_add_object_element (groups, group_to_json (&hitches->groups[i]));
    json_object_set_int_member (object, "hitch_count", (gint64) hitches->n_hitches);
    json_object_set_array_member (object, "hitches", groups);
  }
  zoe_json_set_notices (object, explanation->notices);
  return zoe_json_print (object);
}
