/* A private copy of a flight file's arena, as it stood at one checkpoint. */
#pragma once

#include "collector/arena.h"
#include "io/import/source.h"

typedef struct {
  ZoeArena *arena; /* only its `slots_used` and `sites_size` have been checked */
  gboolean is_cut;
  gboolean is_running;
  gboolean has_moved_on; /* its program was too quick, so the buffers may not go with the checkpoint */
} ZoeImage;

gboolean zoe_image_load (ZoeImage *image, ZoeSource *source, const char *path, GCancellable *cancellable,
                         GError **error);
void zoe_image_clear (ZoeImage *image);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ZoeImage, zoe_image_clear)

static inline const ZoeCheckpoint *
zoe_image_get_checkpoint (const ZoeImage *image)
{
  return &image->arena->checkpoints[image->arena->checkpoint_count % 2];
}
