#include "cli/verdicts.h"

#include "analysis/profile.h"
#include "cli/command.h"

GStrv
verdicts_parse (Verdicts *verdicts, char **arguments, const char *usage, const char *summary,
                const GOptionEntry *entries)
{
  g_autoptr (GArray) all = g_array_new (TRUE, TRUE, sizeof (GOptionEntry));
  const GOptionEntry shared[] = {
    { "skip", 0, 0, G_OPTION_ARG_INT64, &verdicts->skip, "Leave out this many warm-up frames", "N" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &verdicts->json, "Print JSON" },
    { "markdown", 0, 0, G_OPTION_ARG_FILENAME, &verdicts->markdown, "Also write Markdown to a file", "OUT" },
    { "junit", 0, 0, G_OPTION_ARG_FILENAME, &verdicts->junit, "Also write JUnit XML to a file", "OUT" },
  };

  for (; entries->long_name != NULL; entries++)
    g_array_append_vals (all, entries, 1);
  g_array_append_vals (all, shared, G_N_ELEMENTS (shared));
  range_add_options (&verdicts->range, all);

  g_auto (GStrv) operands = parse_input_options (arguments, usage, summary, (const GOptionEntry *) all->data);
  if (operands != NULL && verdicts->skip < 0)
    fail ("--skip must be 0 or more.");
  else if (operands != NULL && range_check (&verdicts->range))
    return g_steal_pointer (&operands);
  return NULL;
}

gboolean
verdicts_open (Verdicts *verdicts, Input *input, GStrv paths)
{
  g_autoptr (GError) error = NULL;

  if (!input_open (input, paths, verdicts->markdown) || !range_resolve (&verdicts->range, input->capture))
    return FALSE;
  if ((verdicts->junit == NULL || zoe_session_check_output (input->session, verdicts->junit, &error)) &&
      zoe_range_skip_frames (input->capture, (guint64) verdicts->skip, &verdicts->range.scope.range, &error))
    return TRUE;
  fail_with (error);
  return FALSE;
}

int
verdicts_deliver (const Verdicts *verdicts, VerdictsPrint print, gconstpointer result, GStrv notices,
                  gboolean has_failed)
{
  const struct {
    ZoeVerdictStyle style;
    const char *path;
  } forms[] = {
    { verdicts->json ? ZOE_VERDICTS_JSON : ZOE_VERDICTS_TEXT, NULL },
    { ZOE_VERDICTS_MARKDOWN, verdicts->markdown },
    { ZOE_VERDICTS_JUNIT, verdicts->junit },
  };

  say_notices (notices);
  for (gsize i = 0; i < G_N_ELEMENTS (forms); i++) {
    g_autofree char *text = i == 0 || forms[i].path != NULL ? print (result, forms[i].style) : NULL;

    if (text != NULL && deliver (text, forms[i].path) != EXIT_SUCCESS)
      return EXIT_ERROR;
  }
  return has_failed ? EXIT_FAILED_CHECK : EXIT_SUCCESS;
}

void
verdicts_clear (Verdicts *verdicts)
{
  range_clear (&verdicts->range);
  g_free (verdicts->markdown);
  g_free (verdicts->junit);
}
