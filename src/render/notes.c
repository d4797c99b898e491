#include "render/notes.h"

#include "render/viewport.h"

static int
compare_notes (gconstpointer a, gconstpointer b)
{
  const ZoeNote *left = a, *right = b;
  return ZOE_COMPARE (right->span.end - right->span.start, left->span.end - left->span.start);
}

GArray *
zoe_capture_list_notes (const ZoeCapture *capture)
{
  GArray *notes = g_array_new (FALSE, FALSE, sizeof (ZoeNote));

  for (gsize i = 0; i < capture->n_facts; i++) {
    ZoeNote note = { .text = capture->facts[i].value };
    if (zoe_fact_get_note_range (&capture->facts[i], &note.span))
      g_array_append_val (notes, note);
  }
  g_array_sort (notes, compare_notes);
  return notes;
}

const char *
zoe_capture_find_note (const ZoeCapture *capture, ZoeSpan span)
{
  ZoeSpan noted;
  for (gsize i = 0; i < capture->n_facts; i++)
    if (zoe_fact_get_note_range (&capture->facts[i], &noted) && zoe_span_equal (noted, span))
      return capture->facts[i].value;
  return NULL;
}
