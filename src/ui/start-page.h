/* Every way to a capture: programs, devices, recent files, and what an earlier crash left unsaved. */
#pragma once

#include <adwaita.h>

#define ZOE_TYPE_START_PAGE (zoe_start_page_get_type ())
G_DECLARE_FINAL_TYPE (ZoeStartPage, zoe_start_page, ZOE, START_PAGE, AdwBin)
