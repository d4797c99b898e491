<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/zoetrope_profiler/Zoetrope">
    <file>connector.ui</file>
    <file>frame-picker.ui</file>
    <file>launch-form.ui</file>
    <file>menus.ui</file>
    <file>notices.ui</file>
    <file>pages/page.ui</file>
    <file>preferences.ui</file>
    <file>report-options.ui</file>
    <file>report-panel.ui</file>
    <file>start-page.ui</file>
    <file>style.css</file>
    <file>window.ui</file>
    <file>workspace.ui</file>
    <file alias="gtk/help-overlay.ui">help-overlay.ui</file>
    <file alias="icons/scalable/apps/io.github.zoetrope_profiler.Zoetrope.svg">io.github.zoetrope_profiler.Zoetrope.svg</file>
  </gresource>
</gresources>
