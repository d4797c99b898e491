#include "io/import/import.h"

#include "io/import/arguments.h"
#include "io/import/async.h"
#include "io/import/compose.h"
#include "io/import/container.h"
#include "io/import/flows.h"
#include "io/import/nesting.h"
#include "io/import/own.h"
#include "io/import/pairing.h"
#include "io/import/producers.h"
#include "io/import/refusal.h"
#include "io/import/samples.h"

typedef struct {
  ZoeStaging *trace;
  ZoeStagedThread *thread;
} Merging;

static void
merge_arguments (gpointer data, ZoeSlice *begin, const ZoeSlice *end)
{
  const Merging *merging = data;
  ZoeStagedThread *thread = merging->thread;

  begin->details = zoe_merge_arguments (merging->trace, &thread->stash, begin->details, thread->process,
                                        end->details, thread->process);
}

static void
settle_thread (ZoeStaging *trace, ZoeStagedThread *thread)
{
  g_autoptr (GPtrArray) marks = g_ptr_array_new ();
  ZoeSlice *slices = zoe_items (thread->slices);
  guint count = zoe_count (thread->slices), kept = 0;

  for (guint i = 0; i < count; i++)
    if (slices[i].kind == ZOE_SLICE_BEGIN || slices[i].kind == ZOE_SLICE_END)
      g_ptr_array_add (marks, &slices[i]);

  g_autofree guint32 *last = marks->len > 0 ? g_new0 (guint32, count) : NULL;
  zoe_pair (&(ZoePairing){ trace, marks, last, merge_arguments, &(Merging){ trace, thread } }, TRUE);
  for (guint i = 0; i < count; i++)
    if (zoe_settle_slice (trace, &slices[i]))
      slices[kept++] = slices[i];
  if (kept < count)
    thread->slices->len = kept;

  thread->n_lanes = (guint8) zoe_nest (trace, slices, kept, last);
  zoe_recognise_thread (trace, thread);
}

static void
settle (ZoeStaging *trace)
{
  for (guint i = 0; i < trace->threads->len && zoe_staging_may_go_on (trace); i++)
    settle_thread (trace, trace->threads->pdata[i]);
  zoe_settle_flows (trace);
  zoe_settle_async (trace);
  zoe_settle_samples (trace);
  zoe_sort_launches (trace);
}

gboolean
zoe_import_trace (ZoeImport *import, GError **error)
{
  if (!zoe_check_looks_like_json (import->source, error))
    return FALSE;

  g_auto (ZoeStaging) trace;
  zoe_staging_init (&trace, import);
  zoe_read_container (&trace);
  if (trace.own != NULL) {
    zoe_own_finish (&trace);
  } else if (trace.error == NULL) {
    settle (&trace);
    zoe_compose_trace (&trace);
  }
  zoe_clear_samples (&trace);

  if (trace.error == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&trace.error));
  return FALSE;
}
