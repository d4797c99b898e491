<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/zoetrope_profiler/Zoetrope">
    <file>details.ui</file>
  </gresource>
</gresources>
