#include "ui/pages/pages.h"

void
zoe_pages_add (GtkStack *stack, ZoeView *view)
{
}
