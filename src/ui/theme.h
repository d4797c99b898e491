#pragma once

#include "render/palette.h"

/* The desktop's present one. */
ZoeTheme zoe_theme_get (void);
