#pragma once

/* Lets go of a block, or NULL, when the encoder starts afresh. A viewer frees it. A forked child may not,
 * since the fork may have caught the parent's service thread in the middle of realloc(). */
void zoe_discard (void *block);
