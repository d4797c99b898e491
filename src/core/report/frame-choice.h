/* Which frames a report averages over. */
#pragma once

#include "report/series.h"
#include "store/capture.h"

typedef struct {
  GArray *spans;   /* the frames' times, with neighbours joined */
  GArray *indices; /* of guint32, into the capture's frames */
  guint64 frames;
  double total_ns; /* the frames' lengths, or for the GPU the time that it was busy */
} ZoeChosenFrames;

typedef struct {
  ZoeChosenFrames cpu;
  ZoeChosenFrames gpu;
  gboolean is_one_frame; /* the range stands in for frames that it does not have */
} ZoeFrameChoice;

/* Adds a sentence to `notices` for each reason that frames were left out. */
gboolean zoe_frame_choice_init (ZoeFrameChoice *choice, const ZoeCapture *capture, ZoeSpan range,
                                GPtrArray *notices, GError **error);
void zoe_frame_choice_clear (ZoeFrameChoice *choice);

/* The same frames, where no range stands in for one. */
void zoe_frame_lists_choose (ZoeFrameList *cpu, ZoeFrameList *gpu, const ZoeCapture *capture, ZoeSpan range,
                             GPtrArray *notices);

/* Sets `first`, and returns how many settled frames from there lie wholly in the range. */
gsize zoe_frames_within (const ZoeCapture *capture, ZoeSpan range, gsize *first);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ZoeFrameChoice, zoe_frame_choice_clear)
