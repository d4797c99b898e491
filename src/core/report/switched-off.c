#include "report/switched-off.h"

#include "store/walk.h"

#define CPU_COUNTER "Zoetrope: CPU zones off"
#define GPU_COUNTER "Zoetrope: GPU zones off"
#define NONE G_MAXUINT32

static guint32
find_name (const ZoeCapture *capture, const char *name)
{
  for (gsize i = 0; i < capture->n_sites && capture->totals.counters > 0; i++)
    if (g_str_equal (capture->sites[i].name, name))
      return capture->sites[i].name_id;
  return NONE;
}

static ZoeOff
read_sample (const ZoeZone *sample)
{
  double share;

  memcpy (&share, &sample->value, sizeof share);
  return share >= 1 ? ZOE_OFF_WHOLLY : share > 0 ? ZOE_OFF_PARTLY : ZOE_OFF_NEVER;
}

ZoeFrameSwitches *
zoe_find_frame_switches (const ZoeCapture *capture, GError **error)
{
  g_autofree ZoeFrameSwitches *switches = g_new0 (ZoeFrameSwitches, capture->n_frames);
  g_autoptr (GError) failure = NULL;
  guint32 cpu = find_name (capture, CPU_COUNTER), gpu = find_name (capture, GPU_COUNTER);

  for (gsize i = 0; i < capture->n_tracks && (cpu != NONE || gpu != NONE) && failure == NULL; i++) {
    g_autoptr (ZoeWalk) walk = zoe_walk_new (capture->tracks[i], ZOE_LANE_COUNTERS);
    ZoeZone sample;

    for (guint32 depth; zoe_walk_next (walk, &sample, &depth, &failure);) {
      guint32 name = capture->sites[sample.site].name_id;
      if (name != cpu && name != gpu)
        continue;

      /* The samples of other processes end other frames. */
      gsize frame = zoe_capture_find_frame (capture, sample.start - 1);
      if (frame < capture->n_frames && capture->frames[frame].end == sample.start)
        *(name == cpu ? &switches[frame].cpu : &switches[frame].gpu) = read_sample (&sample);
    }
  }
  if (failure == NULL)
    return g_steal_pointer (&switches);
  g_propagate_error (error, g_steal_pointer (&failure));
  return NULL;
}
