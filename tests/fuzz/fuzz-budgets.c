#include "fuzz.h"

#include "analysis/check.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) budgets = zoe_budgets_load (fuzz_hold_file (data, size), &error);

  if (budgets == NULL)
    fuzz_check_error (error);
  for (guint i = 0; budgets != NULL && i < budgets->len; i++) {
    const ZoeBudget *budget = &g_array_index (budgets, ZoeBudget, i);
    g_autofree char *description = zoe_budget_describe (budget),
                    *most = zoe_budget_format (budget, budget->most);

    g_assert_true (g_utf8_validate (description, -1, NULL));
    g_assert_cmpstr (most, !=, "");
    g_assert_true (budget->percentile >= 0 && budget->percentile <= 100);
    g_assert_cmpint (budget->most, >=, 0);
  }
  return 0;
}
