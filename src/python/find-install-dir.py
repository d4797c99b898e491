"""Prints the folder for packages under a prefix: one that this Python searches, if there is any."""

import os
import site
import sys
import sysconfig

prefix = sys.argv[1]
searched = [folder for folder in site.getsitepackages() if folder.startswith(os.path.join(prefix, "lib"))]
print(searched[0] if searched else sysconfig.get_path("platlib", "posix_prefix", {"platbase": prefix}))
