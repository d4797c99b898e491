#include "analysis/comparer.h"

#include "store/large.h"
#include "store/text.h"

static void
clear_run (gpointer data)
{
  ZoeSideRun *run = data;

  zoe_run_profile_unref (run->profile);
  g_free (run->own_paths);
}

ZoeComparer *
zoe_comparer_new (void)
{
  ZoeComparer *comparer = g_new (ZoeComparer, 1);

  comparer->paths = zoe_paths_new ();
  for (int side = 0; side < 2; side++) {
    comparer->sides[side] = g_array_new (FALSE, FALSE, sizeof (ZoeSideRun));
    g_array_set_clear_func (comparer->sides[side], clear_run);
  }
  return comparer;
}

void
zoe_comparer_free (ZoeComparer *comparer)
{
  g_clear_pointer (&comparer->paths, zoe_paths_free);
  for (int side = 0; side < 2; side++)
    g_array_unref (comparer->sides[side]);
  g_free (comparer);
}

void
zoe_comparer_add_profile (ZoeComparer *comparer, gboolean is_new, ZoeRunProfile *profile)
{
  g_autofree guint32 *places = zoe_paths_merge (comparer->paths, profile->paths);
  ZoeSideRun run = { zoe_run_profile_ref (profile), zoe_large_new0 (guint32, comparer->paths->count + 1),
                     comparer->paths->count };

  for (guint32 i = 0; i < profile->paths->count; i++)
    run.own_paths[places[i]] = i + 1;
  g_array_append_val (comparer->sides[is_new != FALSE], run);
}

gboolean
zoe_comparer_add (ZoeComparer *comparer, gboolean is_new, const ZoeCapture *capture, const ZoeScope *scope,
                  GCancellable *cancellable, GError **error)
{
  g_autoptr (ZoeRunProfile) profile = zoe_run_profile_new (capture, scope, cancellable, error);

  if (profile != NULL)
    zoe_comparer_add_profile (comparer, is_new, profile);
  return profile != NULL;
}

GStrv
zoe_comparer_list_notices (const ZoeComparer *comparer)
{
  g_autoptr (GStrvBuilder) notices = g_strv_builder_new ();
  const char *cpu = NULL;
  gboolean has_said_cpu = FALSE;

  if (comparer->sides[0]->len + comparer->sides[1]->len == 2)
    g_strv_builder_add (notices, "With one capture a side, run-to-run noise is unknown: the intervals only "
                                 "allow for the noise within a run.");
  else if (comparer->sides[0]->len + comparer->sides[1]->len < ZOE_ENOUGH_RUNS)
    g_strv_builder_add (notices, "With fewer than four captures a side, run-to-run noise is only roughly "
                                 "known: the intervals may be too narrow.");
  for (int side = 0; side < 2; side++) {
    for (guint i = 0; i < comparer->sides[side]->len; i++) {
      const ZoeRunProfile *profile = g_array_index (comparer->sides[side], ZoeSideRun, i).profile;

      if (cpu != NULL && profile->cpu != NULL && !g_str_equal (cpu, profile->cpu) && !has_said_cpu) {
        g_autofree char *text =
            g_strdup_printf ("The captures come from different hardware: “%s” and “%s”.", cpu, profile->cpu);
        g_autofree char *printable = zoe_printable (text);
        g_strv_builder_add (notices, printable);
        has_said_cpu = TRUE;
      }
      cpu = cpu != NULL ? cpu : profile->cpu;
      for (char **notice = profile->notices; *notice != NULL; notice++) {
        g_autofree char *text =
            g_strdup_printf ("%s capture %u: %s", side == 0 ? "Old" : "New", i + 1, *notice);
        g_strv_builder_add (notices, text);
      }
    }
  }
  return g_strv_builder_end (notices);
}
