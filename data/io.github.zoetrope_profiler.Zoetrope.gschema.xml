<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="zoetrope">
  <schema id="io.github.zoetrope_profiler.Zoetrope" path="/io/github/zoetrope_profiler/Zoetrope/">
    <key name="frame-budget" type="d">
      <range min="0.1" max="60000"/>
      <default>16.666667</default>
      <summary>Milliseconds that a frame may take</summary>
    </key>
    <key name="memory-cap" type="u">
      <range min="64" max="1048576"/>
      <default>1024</default>
      <summary>Mebibytes of zones that a window keeps in memory</summary>
    </key>
    <key name="spool-cap" type="u">
      <range min="1" max="1048576"/>
      <default>16</default>
      <summary>Gibibytes of disk that a live run may take</summary>
    </key>
    <key name="wait-for-restart" type="b">
      <default>false</default>
      <summary>Connect again when the program restarts</summary>
    </key>

    <key name="averaged-frames" type="u">
      <range min="1" max="100000"/>
      <default>120</default>
      <summary>How many of a running program’s latest frames the reports cover</summary>
    </key>
    <key name="cpu-depth" type="u">
      <range min="0" max="1000"/>
      <default>8</default>
      <summary>Levels of the CPU tree beneath the outermost zones</summary>
    </key>
    <key name="gpu-depth" type="u">
      <range min="0" max="1000"/>
      <default>8</default>
      <summary>Levels of the GPU tree beneath the outermost zones</summary>
    </key>
    <key name="minimum-time" type="d">
      <range min="0" max="60000"/>
      <default>0</default>
      <summary>Milliseconds below which the Profiler panel hides a zone</summary>
    </key>
    <key name="sort-by-time" type="b">
      <default>false</default>
      <summary>List the longest zones first</summary>
    </key>

    <key name="window-size" type="(ii)">
      <default>(1280, 800)</default>
      <summary>Width and height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="panel-visible" type="b">
      <default>true</default>
      <summary>Whether the bottom panel is shown</summary>
    </key>
    <key name="panel-share" type="d">
      <range min="0" max="1"/>
      <default>0.42</default>
      <summary>The bottom panel’s share of the window’s height</summary>
    </key>
    <key name="table-columns" type="a{sv}">
      <default>{}</default>
      <summary>The columns that were shown or hidden, by table and title</summary>
    </key>
    <key name="track-layouts" type="a(sa(tuu))">
      <default>[]</default>
      <summary>How the tracks were arranged, by the name of the program</summary>
    </key>

    <key name="recent-files" type="aay">
      <default>[]</default>
      <summary>Files that were opened or saved, newest first</summary>
    </key>
    <key name="remote-devices" type="aay">
      <default>[]</default>
      <summary>Addresses that were connected to, newest first and without their tokens</summary>
    </key>
    <key name="launch-command" type="s">
      <default>''</default>
      <summary>The command that was launched last</summary>
    </key>
    <key name="launch-folder" type="s">
      <default>''</default>
      <summary>The folder that it ran in</summary>
    </key>
  </schema>
</schemalist>
