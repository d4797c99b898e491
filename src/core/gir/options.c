#include "gir/script-private.h"

#include "report/frame-times.h"

enum {
  PROP_START = 1,
  PROP_END,
  PROP_TRACKS,
  PROP_GROUPS,
  PROP_CATEGORIES,
  PROP_NAME,
  PROP_ALL_TRACKS,
  PROP_DEPTH,
  PROP_MIN_MS,
  PROP_BY_TIME,
  PROP_FOLD_RECURSION,
  PROP_INVERTED,
  PROP_PER_FRAME,
  PROP_SPLIT,
  PROP_BUDGET,
  N_PROPS,
};

struct _ZoeScriptOptions {
  GObject parent;
  GValue values[N_PROPS];
};

G_DEFINE_FINAL_TYPE (ZoeScriptOptions, zoe_script_options, G_TYPE_OBJECT)

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  g_value_copy (value, g_value_init (&ZOE_SCRIPT_OPTIONS (object)->values[id], spec->value_type));
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_copy (&ZOE_SCRIPT_OPTIONS (object)->values[id], value);
}

static void
finalize (GObject *object)
{
  for (guint id = 1; id < N_PROPS; id++)
    g_value_unset (&ZOE_SCRIPT_OPTIONS (object)->values[id]);
  G_OBJECT_CLASS (zoe_script_options_parent_class)->finalize (object);
}

static void
zoe_script_options_class_init (ZoeScriptOptionsClass *class)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS;
  GParamSpec *specs[N_PROPS] = {
    [PROP_START] = g_param_spec_int64 ("start", NULL, NULL, G_MININT64, G_MAXINT64, G_MININT64, flags),
    [PROP_END] = g_param_spec_int64 ("end", NULL, NULL, G_MININT64, G_MAXINT64, G_MAXINT64, flags),
    [PROP_TRACKS] = g_param_spec_boxed ("tracks", NULL, NULL, G_TYPE_STRV, flags),
    [PROP_GROUPS] = g_param_spec_boxed ("groups", NULL, NULL, G_TYPE_STRV, flags),
    [PROP_CATEGORIES] = g_param_spec_boxed ("categories", NULL, NULL, G_TYPE_STRV, flags),
    [PROP_NAME] = g_param_spec_string ("name", NULL, NULL, NULL, flags),
    [PROP_ALL_TRACKS] = g_param_spec_boolean ("all-tracks", NULL, NULL, FALSE, flags),
    [PROP_DEPTH] = g_param_spec_int ("depth", NULL, NULL, -1, ZOE_REPORT_MOST_DEPTH, -1, flags),
    [PROP_MIN_MS] = g_param_spec_double ("min-ms", NULL, NULL, 0, G_MAXDOUBLE, 0, flags),
    [PROP_BY_TIME] = g_param_spec_boolean ("by-time", NULL, NULL, FALSE, flags),
    [PROP_FOLD_RECURSION] = g_param_spec_boolean ("fold-recursion", NULL, NULL, FALSE, flags),
    [PROP_INVERTED] = g_param_spec_boolean ("inverted", NULL, NULL, FALSE, flags),
    [PROP_PER_FRAME] = g_param_spec_boolean ("per-frame", NULL, NULL, FALSE, flags),
    [PROP_SPLIT] = g_param_spec_string ("split", NULL, NULL, NULL, flags),
    [PROP_BUDGET] = g_param_spec_int64 ("budget", NULL, NULL, 1, G_MAXINT64, ZOE_DEFAULT_BUDGET, flags),
  };

  G_OBJECT_CLASS (class)->set_property = set_property;
  G_OBJECT_CLASS (class)->get_property = get_property;
  G_OBJECT_CLASS (class)->finalize = finalize;
  g_object_class_install_properties (G_OBJECT_CLASS (class), N_PROPS, specs);
}

static void
zoe_script_options_init (ZoeScriptOptions *self)
{
}

gboolean
zoe_script_options_resolve (ZoeScriptOptions *self, const ZoeCapture *capture, ZoeScriptSettings *settings,
                            GError **error)
{
  g_autoptr (ZoeScriptOptions) options =
      self != NULL ? g_object_ref (self) : g_object_new (zoe_script_options_get_type (), NULL);
  const GValue *values = options->values;
  int depth = g_value_get_int (&values[PROP_DEPTH]);
  ZoeTreeOptions tree = {
    .levels = depth + 1,
    .min_ms = g_value_get_double (&values[PROP_MIN_MS]),
    .by_time = g_value_get_boolean (&values[PROP_BY_TIME]),
    .fold_recursion = g_value_get_boolean (&values[PROP_FOLD_RECURSION]),
    .inverted = g_value_get_boolean (&values[PROP_INVERTED]),
  };
  ZoeScope scope = {
    .range = { g_value_get_int64 (&values[PROP_START]), g_value_get_int64 (&values[PROP_END]) },
    .tracks = g_value_get_boxed (&values[PROP_TRACKS]),
    .groups = g_value_get_boxed (&values[PROP_GROUPS]),
    .categories = g_value_get_boxed (&values[PROP_CATEGORIES]),
    .name = (char *) g_value_get_string (&values[PROP_NAME]),
    .all_tracks = g_value_get_boolean (&values[PROP_ALL_TRACKS]),
  };

  *settings = (ZoeScriptSettings){
    .frame_report = { depth < 0 ? ZOE_REPORT_DEFAULTS.depth : (guint) depth, tree.min_ms, tree.by_time,
                      scope },
    .tree = tree,
    .stats = { .per_frame = g_value_get_boolean (&values[PROP_PER_FRAME]),
               .split = g_value_get_string (&values[PROP_SPLIT]) },
    .budget = g_value_get_int64 (&values[PROP_BUDGET]),
  };
  if (scope.range.start < scope.range.end)
    return zoe_scope_check (&scope, capture, error);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, "The range must end after it starts");
  return FALSE;
}
