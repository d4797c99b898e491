/* What a report is to cover, and how to say so. */
#pragma once

#include "store/capture.h"

typedef enum {
  ZOE_COVERS_EVERYTHING,
  ZOE_COVERS_LATEST,
  ZOE_COVERS_RANGE,
} ZoeCoverage;

typedef struct {
  ZoeCapture *capture;
  ZoeCoverage coverage;
  ZoeSpan range;
  gpointer options;   /* from its query's copy_options() */
  gboolean is_update; /* the last answer was to the same question, about older data */
} ZoeQuestion;

/* As "The selected 50.0 ms", "Totals for the selected 50.0 ms" and "Mean of 3 frames in the selected 50.0
 * ms". */
char *zoe_question_describe (const ZoeQuestion *question);
char *zoe_describe_totals (const ZoeQuestion *question);
char *zoe_describe_mean (const ZoeQuestion *question, gulong frames);
