/* Each launch is a process of its own, so the app needs no session bus, and a capture that takes all the
 * memory takes no other capture with it. */
#pragma once

#include <adwaita.h>

#define ZOE_TYPE_APPLICATION (zoe_application_get_type ())
G_DECLARE_FINAL_TYPE (ZoeApplication, zoe_application, ZOE, APPLICATION, AdwApplication)

ZoeApplication *zoe_application_new (void);
