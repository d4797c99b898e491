#include "io/import/repairs.h"

static const struct {
  const char *text;
  gboolean happens_once;
} kinds[ZOE_N_REPAIRS] = {
  [ZOE_REPAIR_CUT] = { "The file is cut short, and was read up to the cut", TRUE },
  [ZOE_REPAIR_GZIP] = { "The gzip is cut short or damaged, and was read up to there", TRUE },
  [ZOE_REPAIR_BROKEN] = { "Events skipped for not being valid JSON objects" },
  [ZOE_REPAIR_PHASE] = { "Events skipped for a missing or unknown phase" },
  [ZOE_REPAIR_MEMORY_DUMP] = { "Memory dumps skipped" },
  [ZOE_REPAIR_CONTEXT] = { "Context events skipped" },
  [ZOE_REPAIR_THREAD_STATE] = { "Thread states skipped" },
  [ZOE_REPAIR_SYSTEM_TRACE] = { "The kernel trace in “systemTraceEvents” was skipped", TRUE },
  [ZOE_REPAIR_NO_TIME] = { "Events skipped because “ts” is missing or not a finite number" },
  [ZOE_REPAIR_HUGE_TIME] = { "Events skipped for a time past 146 years (the unit should be microseconds)" },
  [ZOE_REPAIR_HUGE_ORIGIN] = { "The origin of its times is out of range, so it was not lined up with the "
                               "other files",
                               TRUE },
  [ZOE_REPAIR_NO_VALUE] = { "Counter events skipped for having no number" },
  [ZOE_REPAIR_NO_ID] = { "Flow events skipped for having no id" },
  [ZOE_REPAIR_NO_STACK] = { "Samples skipped because their stack is not in the file" },
  [ZOE_REPAIR_STACK_LOOP] = { "Stack frames made roots, for being their own ancestors or too deep" },
  [ZOE_REPAIR_STRAY_END] = { "Ends skipped because they matched no open slice" },
  [ZOE_REPAIR_WRONG_END] = { "Ends that closed a slice of another name" },
  [ZOE_REPAIR_UNFINISHED] = { "Slices with no end, kept as unfinished" },
  [ZOE_REPAIR_NEGATIVE_LENGTH] = { "Slices with a negative duration, kept with no length" },
  [ZOE_REPAIR_THREAD_LENGTH] = { "Slices with no “dur”, given the length of their “tdur”" },
  [ZOE_REPAIR_OVERLAP] = { "Slices that overlap another without nesting, kept on extra lanes" },
  [ZOE_REPAIR_TOO_DEEP] = { "Slices nested past the limit on depth, kept on extra lanes" },
  [ZOE_REPAIR_ESCAPE] = { "Events with an unknown escape, kept as written" },
  [ZOE_REPAIR_UNICODE] = { "Events with invalid Unicode, replaced by U+FFFD" },
  [ZOE_REPAIR_LONG_NAME] = { "Names cut to 4096 bytes" },
  [ZOE_REPAIR_MANY_NAMES] = { "Names lost for being past the limit on distinct names" },
  [ZOE_REPAIR_LONG_ARGUMENTS] = { "Events that lost arguments past the limit on their size" },
  [ZOE_REPAIR_EDITED] = { "Events skipped because they do not fit the Zoetrope export that they are in "
                          "(remove its “zoetrope” member to read them)" },
  [ZOE_REPAIR_NOT_OWN] = { "Its “zoetrope” member is not the first, or is of another version, so it was read "
                           "as any other trace, with no frames",
                           TRUE },
};

char *
zoe_repairs_describe (ZoeRepairKind kind, ZoeRepairs repairs)
{
  GString *text = g_string_new (kinds[kind].text);

  if (!kinds[kind].happens_once)
    g_string_append_printf (text, ": %" G_GUINT64_FORMAT, repairs.count);
  if (repairs.line > 0)
    g_string_append_printf (text, ", %son line %" G_GUINT64_FORMAT, repairs.count > 1 ? "the first " : "",
                            repairs.line);
  return g_string_free (g_string_append_c (text, '.'), FALSE);
}
