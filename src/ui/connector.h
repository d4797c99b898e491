/* The running programs, the saved devices, and a field for an address. Choosing one activates
 * "win.connect". */
#pragma once

#include <adwaita.h>

#define ZOE_TYPE_CONNECTOR (zoe_connector_get_type ())
G_DECLARE_FINAL_TYPE (ZoeConnector, zoe_connector, ZOE, CONNECTOR, AdwBin)
