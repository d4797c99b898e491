/* Programs that compile Tracy's client into themselves look for this file. Ours is in libzoetrope. */
#include "tracy/Tracy.hpp"
