#include "ui/chore.h"

#include "store/workers.h"

typedef struct {
  GCancellable **slot;
  const ZoeChoreKind *kind;
  gpointer owner;
  gpointer job;
} Run;

static void
work (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Run *run = data;

  if (!g_cancellable_is_cancelled (cancellable))
    run->kind->work (run->job, cancellable);
  g_task_return_boolean (task, TRUE);
}

static void
on_done (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Run *run = data;
  if (g_task_propagate_boolean (G_TASK (result), NULL)) {
    g_clear_object (run->slot);
    run->kind->done (run->owner, run->job);
  }
  run->kind->free (run->job);
}

void
zoe_chore_start (GCancellable **slot, const ZoeChoreKind *kind, gpointer owner, gpointer job)
{
  Run *run = g_memdup2 (&(Run){ slot, kind, owner, job }, sizeof *run);

  zoe_chore_cancel (slot);
  *slot = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (NULL, *slot, on_done, run);
  g_task_set_task_data (task, run, NULL);
  zoe_task_run_behind (task, work);
}

void
zoe_chore_cancel (GCancellable **slot)
{
  g_cancellable_cancel (*slot);
  g_clear_object (slot);
}

static void
discard (GTask *task, gpointer source, gpointer litter, GCancellable *cancellable)
{
  g_bytes_unref (litter);
  g_task_return_boolean (task, TRUE);
}

void
zoe_chore_discard (gpointer data, GDestroyNotify free_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, NULL, NULL);

  g_task_set_task_data (task, g_bytes_new_with_free_func (NULL, 0, free_data, data), NULL);
  zoe_task_run_behind (task, discard);
}

typedef struct {
  GTask *task;
  GTaskThreadFunc run;
} Errand;

static gpointer
run_errand (gpointer data)
{
  g_autofree Errand *errand = data;
  g_autoptr (GTask) task = errand->task;

  zoe_give_way ();
  errand->run (task, g_task_get_source_object (task), g_task_get_task_data (task),
               g_task_get_cancellable (task));
  return NULL;
}

void
zoe_task_run_behind (GTask *task, GTaskThreadFunc run)
{
  Errand errand = { g_object_ref (task), run };
  g_thread_unref (g_thread_new ("behind", run_errand, g_memdup2 (&errand, sizeof errand)));
}
