#pragma once

#include <stddef.h>

/* Finds `World::Update` in `void World::Update(float) const`. A lambda gets the name of the function that
 * holds it. `length` is the signature's on entry, and the name's on return. */
const char *zoe_signature_find_name (const char *signature, size_t *length);
