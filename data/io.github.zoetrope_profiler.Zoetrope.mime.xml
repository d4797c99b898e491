<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-zoetrope-capture">
    <comment>Zoetrope capture</comment>
    <icon name="io.github.zoetrope_profiler.Zoetrope"/>
    <magic priority="60">
      <match type="string" offset="0" value="\211ZOE\r\n\032\n"/>
    </magic>
    <glob pattern="*.zoe"/>
  </mime-type>
</mime-info>
