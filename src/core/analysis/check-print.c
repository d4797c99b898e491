#include "analysis/check.h"
#include "analysis/words.h"
#include "report/json.h"

char *
zoe_budget_describe (const ZoeBudget *budget)
{
  return g_strdup_printf ("%s: %s %s%s", budget->zone != NULL ? budget->zone : "Frame",
                          zoe_limit_get_name (budget->limit),
                          budget->percentile < 100 ? "at p" : "in any frame",
                          budget->percentile < 100 ? zoe_word_number (budget->percentile).text : "");
}

char *
zoe_budget_format (const ZoeBudget *budget, gint64 value)
{
  return budget->limit < ZOE_LIMIT_CALLS ? g_strdup (zoe_word_time ((double) value).text)
                                         : g_strdup_printf ("%" G_GINT64_FORMAT, value);
}

static char *
print_json (const ZoeCheck *check)
{
  JsonObject *object = json_object_new ();
  JsonArray *budgets = json_array_new ();

  for (const ZoeFinding *finding = check->findings; finding < check->findings + check->n_findings;
       finding++) {
    JsonObject *budget = json_object_new ();

    json_object_set_string_member (budget, "zone", finding->budget->zone);
    json_object_set_string_member (budget, "measure", zoe_limit_get_name (finding->budget->limit));
    json_object_set_double_member (budget, "percentile", finding->budget->percentile);
    json_object_set_int_member (budget, "limit", finding->budget->most);
    json_object_set_int_member (budget, "measured", finding->measured);
    json_object_set_boolean_member (budget, "broken", finding->is_broken);
    json_object_set_int_member (budget, "frames", (gint64) finding->frames);
    json_object_set_int_member (budget, "frames_over", (gint64) finding->frames_over);
    json_object_set_int_member (budget, "worst_frame", (gint64) finding->worst_frame);
    json_object_set_int_member (budget, "worst", finding->worst);
    json_object_set_string_member (budget, "cause", finding->cause);
    json_array_add_object_element (budgets, budget);
  }
  json_object_set_int_member (object, "broken", check->n_broken);
  json_object_set_array_member (object, "budgets", budgets);
  zoe_json_set_notices (object, check->notices);
  return zoe_json_print (object);
}

static void
add_finding (ZoeVerdicts *verdicts, const ZoeFinding *finding)
{
  g_autofree char *name = zoe_budget_describe (finding->budget),
                  *limit = zoe_budget_format (finding->budget, finding->budget->most);
  g_autofree char *measured = zoe_budget_format (finding->budget, finding->measured),
                  *worst = zoe_budget_format (finding->budget, finding->worst);
  g_autofree char *over =
      g_strdup_printf ("%" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT, finding->frames_over, finding->frames);
  g_autofree char *remark = finding->is_broken
                                ? g_strdup_printf ("The worst is frame %" G_GUINT64_FORMAT ", at %s: %s.",
                                                   finding->worst_frame, worst, finding->cause)
                                : g_strdup ("");

  zoe_verdicts_add (
      verdicts, finding->is_broken,
      (const char *[]){ name, finding->is_broken ? "BROKEN" : "kept", limit, measured, over, remark });
}

char *
zoe_check_print (const ZoeCheck *check, ZoeVerdictStyle style)
{
  if (style == ZOE_VERDICTS_JSON)
    return print_json (check);

  g_autofree char *summary =
      g_strdup_printf ("Budgets broken: %u of %u.", check->n_broken, check->n_findings);
  g_autoptr (ZoeVerdicts) verdicts = zoe_verdicts_new (
      "zoetrope.check", summary,
      (const char *[]){ "Budget", "Result", "Limit", "Measured", "Frames over", "Remark", NULL });

  for (guint i = 0; i < check->n_findings; i++)
    add_finding (verdicts, &check->findings[i]);
  return zoe_verdicts_print (verdicts, style, check->notices);
}
