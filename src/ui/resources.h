#pragma once

/* Where the templates are. The application finds its style sheet, icons and shortcuts window here too. */
#define ZOE_RESOURCES "/io/github/zoetrope_profiler/Zoetrope"
