#include "ui/question.h"

#include "render/format.h"

#include <glib/gi18n.h>

static ZoeFigure
format_length (const ZoeQuestion *question)
{
  return zoe_format_duration (zoe_time_between (question->range.start, question->range.end));
}

char *
zoe_question_describe (const ZoeQuestion *question)
{
  if (question->coverage == ZOE_COVERS_EVERYTHING)
    return g_strdup (_ ("Everything recorded"));
  return g_strdup_printf (question->coverage == ZOE_COVERS_LATEST ? _ ("The latest %s")
                                                                  : _ ("The selected %s"),
                          format_length (question).text);
}

char *
zoe_describe_totals (const ZoeQuestion *question)
{
  if (question->coverage == ZOE_COVERS_EVERYTHING)
    return zoe_question_describe (question);
  return g_strdup_printf (question->coverage == ZOE_COVERS_LATEST ? _ ("Totals for the latest %s")
                                                                  : _ ("Totals for the selected %s"),
                          format_length (question).text);
}

char *
zoe_describe_mean (const ZoeQuestion *question, gulong frames)
{
  if (question->coverage == ZOE_COVERS_EVERYTHING)
    return g_strdup_printf (ngettext ("Mean of %lu frame", "Mean of all %lu frames", frames), frames);
  if (question->coverage == ZOE_COVERS_LATEST)
    return g_strdup_printf (
        ngettext ("Mean of the latest %lu frame", "Mean of the latest %lu frames", frames), frames);
  return g_strdup_printf (
      ngettext ("Mean of %lu frame in the selected %s", "Mean of %lu frames in the selected %s", frames),
      frames, format_length (question).text);
}
