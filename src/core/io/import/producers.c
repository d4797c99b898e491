#include "io/import/producers.h"

#include "io/import/number.h"
#include "store/sort.h"

#define STEP "ProfilerStep"

static const struct {
  const char *category;
  ZoeRole role;
} roles[] = {
  { "cuda_runtime", ZOE_ROLE_LAUNCH }, { "cuda_driver", ZOE_ROLE_LAUNCH },
  { "xpu_runtime", ZOE_ROLE_LAUNCH },  { "Runtime", ZOE_ROLE_LAUNCH },
  { "kernel", ZOE_ROLE_GPU_WORK },     { "gpu_memcpy", ZOE_ROLE_GPU_WORK },
  { "gpu_memset", ZOE_ROLE_GPU_WORK }, { "cuda_sync", ZOE_ROLE_GPU_WORK },
  { "Kernel", ZOE_ROLE_GPU_WORK },     { "Memcpy", ZOE_ROLE_GPU_WORK },
  { "Memset", ZOE_ROLE_GPU_WORK },     { "gpu_user_annotation", ZOE_ROLE_GPU_ANNOTATION },
};

static const struct {
  const char *name;
  guint32 color;
} colors[] = {
  { "good", 0x2ec27e },
  { "bad", 0xe5a50a },
  { "terrible", 0xe01b24 },
  { "black", 0x241f31 },
  { "grey", 0x9a9996 },
  { "white", 0xf6f5f4 },
  { "yellow", 0xf6d32d },
  { "olive", 0x808000 },
  { "generic_work", 0x77767b },
  { "startup", 0xf8e45c },
  { "thread_state_running", 0x57e389 },
  { "thread_state_runnable", 0x62a0ea },
  { "thread_state_sleeping", 0xdeddda },
  { "thread_state_iowait", 0xff7800 },
  { "thread_state_uninterruptible", 0xb5835a },
  { "rail_response", 0x3584e4 },
  { "rail_animation", 0xed333b },
  { "rail_idle", 0xffa348 },
  { "rail_load", 0x26a269 },
  { "cq_build_running", 0xf9f06b },
  { "cq_build_passed", 0x33d17a },
  { "cq_build_failed", 0xf66151 },
};

guint32
zoe_find_color (ZoeString name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (colors); i++)
    if (zoe_string_is (name, colors[i].name))
      return colors[i].color;
  return 0;
}

void
zoe_recognise_place (ZoeStaging *trace, ZoePlace *place)
{
  ZoeString name = zoe_named_text (place->name);
  gsize prefix = strlen (STEP "#");

  if (g_str_has_prefix (name.at, STEP "#") &&
      zoe_parse_natural ((ZoeString){ name.at + prefix, name.size - prefix }, &place->step)) {
    place->name = zoe_staging_get_text (trace, ZOE_LITERAL (STEP));
    place->role = ZOE_ROLE_STEP;
  } else if (g_str_has_prefix (name.at, "Total ")) {
    place->role = ZOE_ROLE_TOTAL;
  }
  for (gsize i = 0; i < G_N_ELEMENTS (roles); i++)
    if (g_str_equal (place->category->text, roles[i].category))
      place->role = roles[i].role;
}

static gboolean
has_argument (const ZoeRawEvent *event, const char *key)
{
  return zoe_members_find (&event->arguments, key)->type != ZOE_JSON_ABSENT;
}

ZoeStagedThread *
zoe_recognise_slice (ZoeStaging *trace, const ZoeRawEvent *event, const ZoePlace *place,
                     ZoeStagedThread *thread, gint64 start)
{
  ZoeLaunch launch = { 0, start, thread };

  if (place->role == ZOE_ROLE_LAUNCH &&
      zoe_parse_natural (zoe_json_text (&trace->json, zoe_members_find (&event->arguments, "correlation")),
                         &launch.correlation))
    zoe_append (trace->launches, launch);
  if (place->role == ZOE_ROLE_GPU_WORK && (has_argument (event, "stream") || has_argument (event, "device")))
    thread->kind = ZOE_TRACK_GPU;
  if (place->role == ZOE_ROLE_TOTAL && start == 0 && has_argument (event, "avg ms"))
    thread->flags = ZOE_TRACK_INVENTED;
  if (place->role != ZOE_ROLE_GPU_ANNOTATION)
    return thread;

  /* These span the idle time between their kernels, so they must not count as the stream's work. */
  if (thread->annotations == NULL)
    thread->annotations = zoe_staging_add_companion (trace, thread, ZOE_TRACK_INVENTED);
  thread->annotations->kind = ZOE_TRACK_GPU;
  return thread->annotations;
}

static void
take_steps (ZoeStaging *trace, const ZoeStagedThread *thread)
{
  const ZoeSlice *slices = zoe_items (thread->slices);
  ZoeList *frames = NULL;
  ZoeFrame frame = { .end = G_MININT64 };

  for (guint i = 0; i < zoe_count (thread->slices); i++) {
    const ZoePlace *place = zoe_place_at (trace, slices[i].place);

    if (place->role == ZOE_ROLE_STEP && slices[i].kind == ZOE_SLICE_WHOLE && slices[i].start >= frame.end) {
      frame = (ZoeFrame){ slices[i].start, slices[i].end,
                          MAX (place->step, frames != NULL ? frame.number + 1 : 0) };
      zoe_append (frames, frame);
    }
  }
  if (zoe_count (frames) > zoe_count (trace->frames)) {
    zoe_drop (trace->frames);
    trace->frames = g_steal_pointer (&frames);
    trace->frame_thread = thread;
  }
  zoe_drop (frames);
}

void
zoe_recognise_thread (ZoeStaging *trace, ZoeStagedThread *thread)
{
  const char *name = thread->name != NULL ? thread->name->text : "";
  const char *device = thread->process->name != NULL ? thread->process->name->text : "";

  /* Each of clang's totals has a thread to itself, unless another tool has merged the files. */
  if (thread->base == thread && zoe_count (thread->slices) > 1)
    thread->flags = 0;

  /* TensorFlow and XLA */
  if ((strstr (device, "/device:GPU:") != NULL || strstr (device, "/gpu:") != NULL) &&
      (strstr (device, "/stream:") != NULL || g_str_has_prefix (name, "Stream #"))) {
    thread->kind = ZOE_TRACK_GPU;
    thread->flags |= strstr (device, "/stream:all") != NULL ? ZOE_TRACK_INVENTED : 0;
  }

  /* Bazel */
  if (g_str_equal (name, "Critical Path") && g_str_equal (thread->id->text, "0"))
    thread->flags |= ZOE_TRACK_INVENTED;

  if (thread->kind == ZOE_TRACK_CPU)
    take_steps (trace, thread);
}

static gboolean
is_launch_before (gconstpointer a, gconstpointer b)
{
  return ((const ZoeLaunch *) a)->correlation < ((const ZoeLaunch *) b)->correlation;
}

void
zoe_sort_launches (ZoeStaging *trace)
{
  zoe_sort (zoe_items (trace->launches), zoe_count (trace->launches), sizeof (ZoeLaunch), is_launch_before);
}

static int
compare_launches (gconstpointer a, gconstpointer b)
{
  return is_launch_before (b, a) - is_launch_before (a, b);
}

const ZoeLaunch *
zoe_find_launch (const ZoeStaging *trace, guint64 correlation)
{
  return trace->launches == NULL ? NULL
                                 : bsearch (&(ZoeLaunch){ correlation }, trace->launches->data,
                                            trace->launches->len, sizeof (ZoeLaunch), compare_launches);
}
