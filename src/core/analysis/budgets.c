#include "analysis/budgets.h"

#include <gio/gio.h>
#include <math.h>

#define NUMBER "([0-9]+(?:\\.[0-9]*)?|\\.[0-9]+)"
#define MOST_GROUPS 3
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static const char *const limit_names[ZOE_N_LIMITS] = { "time", "busy", "gpu", "calls", "allocations" };

const char *
zoe_limit_get_name (ZoeLimit limit)
{
  return limit_names[limit];
}

G_GNUC_PRINTF (2, 3)
static gboolean
refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (G_IO_ERROR, G_IO_ERROR_INVALID_DATA, format, arguments));
  va_end (arguments);
  return FALSE;
}

/* The pattern's groups, with "" for those that took no part. NULL if it does not match. */
static GStrv
match (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS | G_REGEX_ANCHORED, 0, NULL);
  g_autoptr (GMatchInfo) found = NULL;

  if (!g_regex_match (regex, text, 0, &found))
    return NULL;

  GStrv groups = g_new0 (char *, MOST_GROUPS + 1);
  for (int i = 0; i < MOST_GROUPS; i++)
    groups[i] =
        i + 1 < g_match_info_get_match_count (found) ? g_match_info_fetch (found, i + 1) : g_strdup ("");
  return groups;
}

static gboolean
parse_key (ZoeBudget *budget, const char *key, GError **error)
{
  g_auto (GStrv) parts = match ("([a-z]+)(?:\\.(max|median|p" NUMBER "))?$", key);

  for (budget->limit = 0; parts != NULL && budget->limit < ZOE_N_LIMITS; budget->limit++) {
    gboolean belongs =
        budget->limit == ZOE_LIMIT_TIME || (budget->limit >= ZOE_LIMIT_CALLS) == (budget->zone != NULL);
    if (!belongs || g_ascii_strcasecmp (parts[0], limit_names[budget->limit]) != 0)
      continue;

    budget->percentile = *parts[2] != '\0'                              ? g_ascii_strtod (parts[2], NULL)
                         : g_ascii_strcasecmp (parts[1], "median") == 0 ? 50
                                                                        : 100;
    return (budget->percentile > 0 && budget->percentile <= 100) ||
           refuse (error, "a percentile is above 0 and at most 100");
  }
  return refuse (error, "the keys here are %s, each with .p95 or the like, .median or .max if need be",
                 budget->zone != NULL ? "time, calls and allocations" : "time, busy and gpu");
}

static gboolean
parse_value (ZoeBudget *budget, const char *value, GError **error)
{
  g_auto (GStrv) parts = match ("[\\s\"']*" NUMBER "\\s*(ns|us|µs|μs|ms|s)?[\\s\"']*([#;].*)?$", value);
  gboolean is_time = budget->limit < ZOE_LIMIT_CALLS;

  if (parts == NULL && strchr (value, ',') != NULL)
    return refuse (error, "“%s” has a comma. Write numbers with a point, and with nothing between thousands",
                   value);
  if (parts == NULL || is_time == (*parts[1] == '\0') || (!is_time && strchr (parts[0], '.') != NULL))
    return refuse (error,
                   is_time ? "“%s” is not a time with its unit, such as 16.7 ms (or ns, us, s)"
                           : "“%s” is not a whole number",
                   value);

  char unit = g_ascii_tolower (*parts[1]);
  double most = g_ascii_strtod (parts[0], NULL) * (!is_time || unit == 'n' ? 1
                                                   : unit == 's'           ? 1e9
                                                   : unit == 'm'           ? 1e6
                                                                           : 1e3);
  budget->most = llround (MIN (most, 0x1p62));
  return TRUE;
}

static void
clear_budget (gpointer budget)
{
  g_free (((ZoeBudget *) budget)->zone);
}

/* GKeyFile merges sections of one name and keeps the last of two keys, which would drop a budget in silence.
 */
static gboolean
add_budget (GArray *budgets, GHashTable *known, ZoeBudget budget, GError **error)
{
  if (!g_hash_table_add (known, g_strdup_printf ("%d %a %s", budget.limit, budget.percentile,
                                                 budget.zone != NULL ? budget.zone : "")))
    return refuse (error, "it is given twice");
  budget.zone = g_strdup (budget.zone);
  g_array_append_val (budgets, budget);
  return TRUE;
}

static gboolean
parse_group (GArray *budgets, GHashTable *known, GKeyFile *file, const char *group, GError **error)
{
  g_auto (GStrv) title = match ("\\s*(?:frame|zone\\s+(\"?)(\\S.*?)\\1)\\s*$", group),
                 keys = g_key_file_get_keys (file, group, NULL, NULL);
  g_autofree char *exact_name = NULL;
  guint before = budgets->len;

  if (title == NULL)
    return refuse (error, "[%s] is neither [frame] nor [zone NAME]", group);
  for (char **key = keys; *key != NULL && *title[1] != '\0'; key++) {
    if (g_ascii_strcasecmp (*key, "name") != 0)
      continue;
    if (exact_name != NULL)
      return refuse (error, "[%s] has two names", group);
    exact_name = g_strchomp (g_key_file_get_value (file, group, *key, NULL));
  }

  for (char **key = keys; *key != NULL; key++) {
    ZoeBudget budget = { exact_name != NULL ? exact_name : *title[1] != '\0' ? title[1] : NULL };
    g_autofree char *value = g_key_file_get_value (file, group, *key, NULL);

    if (exact_name != NULL && g_ascii_strcasecmp (*key, "name") == 0)
      continue;
    if (!parse_key (&budget, *key, error) || !parse_value (&budget, value, error) ||
        !add_budget (budgets, known, budget, error)) {
      g_prefix_error (error, "“%s” in [%s]: ", *key, group);
      return FALSE;
    }
  }
  return budgets->len > before || refuse (error, "[%s] sets no limit", group);
}

static gboolean
parse (GArray *budgets, const char *text, gsize length, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gsize mark =
      length >= strlen (BYTE_ORDER_MARK) && memcmp (text, BYTE_ORDER_MARK, strlen (BYTE_ORDER_MARK)) == 0
          ? strlen (BYTE_ORDER_MARK)
          : 0;

  if (length > ZOE_MAX_BUDGET_FILE)
    return refuse (error, "it is larger than the limit of 1 MiB");
  if (!g_utf8_validate_len (text, length, NULL))
    return refuse (error, memchr (text, '\0', length) != NULL ? "it is UTF-16 or binary. Save it as UTF-8"
                                                              : "it is not UTF-8. Save it as that");
  g_autofree char *lines = g_strdelimit (g_strndup (text + mark, length - mark), "\r", '\n');
  if (!g_key_file_load_from_data (file, lines, length - mark, G_KEY_FILE_KEEP_TRANSLATIONS, error))
    return FALSE;

  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);
  for (char **group = groups; *group != NULL; group++)
    if (!parse_group (budgets, known, file, *group, error))
      return FALSE;
  return budgets->len > 0 || refuse (error, "it sets no limit");
}

GArray *
zoe_budgets_parse (const char *text, gsize length, const char *name, GError **error)
{
  g_autoptr (GArray) budgets = g_array_new (FALSE, FALSE, sizeof (ZoeBudget));

  g_array_set_clear_func (budgets, clear_budget);
  if (parse (budgets, text, length, error))
    return g_steal_pointer (&budgets);
  g_prefix_error (error, "Cannot use the budgets in “%s”: ", name);
  return NULL;
}

GArray *
zoe_budgets_load (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  g_autofree char *text = g_malloc (ZOE_MAX_BUDGET_FILE + 1), *name = g_filename_display_name (path);
  gsize length;

  if (stream == NULL ||
      !g_input_stream_read_all (G_INPUT_STREAM (stream), text, ZOE_MAX_BUDGET_FILE + 1, &length, NULL, error))
    return NULL;
  return zoe_budgets_parse (text, length, name, error);
}
