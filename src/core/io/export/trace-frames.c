/* The Chrome trace has no frame event, so each set of frames is a thread of slices. */
#include "io/export/trace-private.h"

static void
write_frame (ZoeTrace *trace, ZoeTraceThread thread, ZoeTies *ties, const ZoeFrame *frame, gint64 gpu_time)
{
  char *out = zoe_trace_put_head (zoe_text_room (trace->text, ZOE_TRACE_EVENT_ROOM), 'X', thread);

  out = zoe_put_text (out, ",\"name\":\"Frame\",\"cat\":\"frame\"");
  out = zoe_put_text (zoe_trace_put_slice_times (out, trace, ties, frame->start, frame->end),
                      ",\"args\":{\"frame\":");
  trace->text->at = zoe_put_natural (out, frame->number);
  zoe_trace_add_number (trace, "thread",
                        zoe_trace_find_thread (trace, frame->thread, (ZoeTraceThread){ 0 }).tid);
  zoe_trace_add_number (trace, "cpu_off", frame->cpu_off);
  zoe_trace_add_number (trace, "gpu_off", frame->gpu_off);
  zoe_trace_add_number (trace, "preemptions", frame->preemptions);
  zoe_trace_add_number (trace, "page_faults", frame->page_faults);
  zoe_trace_add_number (trace, "cpu_time_ns", (guint64) frame->cpu_time);
  zoe_trace_add_number (trace, "gpu_state", gpu_time < 0 ? (guint64) -gpu_time : 0);
  zoe_text_add (trace->text, "}}");
}

void
zoe_trace_write_frames (ZoeTrace *trace, gsize index)
{
  const ZoeCapture *capture = trace->capture;
  ZoeFrameSet set = zoe_selection_get_frames (trace->selection, index);
  ZoeTraceThread thread = zoe_trace_get_thread (trace, capture->n_tracks + index);
  gboolean has_gpu = index == 0 && capture->n_queues > 0;
  ZoeTies ties = { 0 };

  if (set.n_frames == 0)
    return;

  g_autofree char *name = g_strjoin (": ", "Frames", set.name, NULL);
  thread.pid = zoe_selection_find_marker (trace->selection, &set) + 1;
  zoe_trace_start_thread_name (trace, thread, name, "frames");
  zoe_trace_add_text (trace, "set", set.name);
  zoe_text_add (trace->text, "}}");
  for (const ZoeFrame *frame = set.frames; frame < set.frames + set.n_frames; frame++)
    write_frame (trace, thread, &ties, frame,
                 has_gpu ? zoe_capture_get_gpu_time (capture, (gsize) (frame - capture->frames)) : 0);
  zoe_ties_clear (&ties);
}
