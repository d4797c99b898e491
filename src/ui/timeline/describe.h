/* Zones and frames in words, for tooltips, the details pane and screen readers. It is all plain text. */
#pragma once

#include "render/scene.h"

/* A field that does not apply is NULL. */
typedef struct {
  char *name;
  char *duration;
  char *start;
  char *waited;
  char *track;
  char *frame;
  char *source;
} ZoeZoneFacts;

ZoeZoneFacts zoe_describe_zone (const ZoeCapture *capture, const ZoePick *pick);
void zoe_zone_facts_clear (ZoeZoneFacts *facts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ZoeZoneFacts, zoe_zone_facts_clear)

/* A few lines each. */
char *zoe_summarize_zone (const ZoeCapture *capture, const ZoePick *pick);
char *zoe_summarize_frame (const ZoeCapture *capture, gsize frame);
