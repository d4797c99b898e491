#include "ui/theme.h"

#include <adwaita.h>

ZoeTheme
zoe_theme_get (void)
{
  AdwStyleManager *manager = adw_style_manager_get_default ();
  return (adw_style_manager_get_dark (manager) ? ZOE_THEME_DARK : 0) |
         (adw_style_manager_get_high_contrast (manager) ? ZOE_THEME_HIGH_CONTRAST : 0);
}

GdkRGBA
zoe_color_to_rgba (ZoeColor color, float alpha)
{
  return (GdkRGBA){ (float) (color >> 16 & 0xff) / 255, (float) (color >> 8 & 0xff) / 255,
                    (float) (color & 0xff) / 255, alpha };
}
