#include "report/notices.h"

#include "report/append.h"

#include <math.h>

#define MOST_NS 1e9 /* of a zone's cost or a clock's step */

GPtrArray *
zoe_notices_new (const ZoeCapture *capture)
{
  GPtrArray *notices = g_ptr_array_new_with_free_func (g_free);

  for (char **notice = capture->notices; *notice != NULL; notice++)
    g_ptr_array_add (notices, g_strdup (*notice));
  return notices;
}

GPtrArray *
zoe_notices_new_for_zones (const ZoeCapture *capture, const ZoeScope *scope)
{
  GPtrArray *notices = zoe_notices_new (capture);
  guint64 left_out = 0;

  if (capture->gpu_alignment < 0)
    g_ptr_array_add (notices, zoe_capture_describe_alignment (capture));
  for (gsize i = 0; i < capture->n_tracks && scope->tracks == NULL; i++)
    left_out += capture->tracks[i]->n_lanes > 0 && capture->tracks[i]->lanes->lane < ZOE_LANE_MARKERS &&
                !zoe_scope_has_track (scope, capture, capture->tracks[i]);
  zoe_notices_add_count (notices, "Tracks left out for being async, sampled or a summary of others",
                         left_out);
  return notices;
}

void
zoe_notices_add_count (GPtrArray *notices, const char *what, guint64 count)
{
  if (count > 0)
    g_ptr_array_add (notices, g_strdup_printf ("%s: %" G_GUINT64_FORMAT ".", what, count));
}

void
zoe_notices_add_noisy (GPtrArray *notices, guint64 rows, const char *example)
{
  if (rows > 0)
    g_ptr_array_add (notices, g_strdup_printf ("Noisy rows, whose calls are within %d steps of the clock: "
                                               "%" G_GUINT64_FORMAT ", such as “%s”.",
                                               ZOE_NOISY_STEPS, rows, example));
}

GStrv
zoe_notices_finish (GPtrArray *notices)
{
  g_ptr_array_add (notices, NULL);
  return (GStrv) g_ptr_array_steal (notices, NULL);
}

double *
zoe_capture_list_numbers (const ZoeCapture *capture, const char *key)
{
  double *numbers = g_new0 (double, capture->n_processes + 1);

  for (gsize i = 0; i < capture->n_facts; i++) {
    const ZoeFact *fact = &capture->facts[i];

    if (fact->kind == ZOE_FACT_INFO && g_str_equal (fact->key, key)) {
      double number = g_ascii_strtod (fact->value, NULL);
      numbers[fact->process] = number > 0 && number < MOST_NS ? number : 0;
    }
  }
  return numbers;
}

double
zoe_capture_get_noise (const ZoeCapture *capture)
{
  g_autofree double *steps = zoe_capture_list_numbers (capture, ZOE_INFO_CLOCK_STEP);
  double step = 0;

  for (gsize i = 0; i < capture->n_processes; i++)
    step = MAX (step, steps[i]);
  return step > 0 ? ZOE_NOISY_STEPS * step : -1;
}

char *
zoe_capture_describe_alignment (const ZoeCapture *capture)
{
  if (capture->gpu_alignment < 0)
    return g_strdup ("The GPU's clock could not be read reliably, so where its zones start is an estimate.");
  if (capture->n_queues == 0)
    return NULL;
  if (capture->gpu_alignment == 0)
    return g_strdup ("The GPU's times came on the CPU's clock, with no stated error.");

  g_autoptr (GString) text = g_string_new ("The GPU's clock was calibrated against the CPU's, to within ");
  zoe_append_time (text, (double) capture->gpu_alignment);
  return g_strconcat (text->str, ".", NULL);
}
