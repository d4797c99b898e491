/* The settings that come from the environment. */
#pragma once

#include "collector/zoetrope.h"

/* Makes the calls that they ask for, once. It is exported, though not for programs, so that where there are
 * several copies of the collector they all start the one that the loader sends calls to. */
ZOE_API void zoe_environment_apply (void);
