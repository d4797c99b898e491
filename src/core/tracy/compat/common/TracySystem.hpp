#pragma once

#include "zoetrope-compat.h"

namespace tracy
{

inline void
SetThreadName (const char *name)
{
  (void) name;
  ZOE_IF_TRACY_ (zoe_set_thread_name (name));
}

inline void
SetThreadNameWithHint (const char *name, int32_t)
{
  SetThreadName (name);
}

} // namespace tracy
