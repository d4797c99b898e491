/* What lets a viewer carry on from where a killed program's encoder last stood. The chunks of a pass count
 * only once its checkpoint is in the arena, and until then the words that they came from are kept. So every
 * event is found on exactly one side of the last checkpoint. */
#pragma once

#include "collector/replay.h"

/* The replay for the slot of that index, whose own `slot` is NULL if it is not in use. */
typedef ZoeReplay *(*ZoeReplayFunc) (uint32_t index);

void zoe_checkpoint_save (ZoeReplayFunc replay_of);
bool zoe_checkpoint_restore (ZoeReplayFunc replay_of);
