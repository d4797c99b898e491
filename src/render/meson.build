render_dependencies = [core_dep, dependency('pangocairo'), libm]

librender = static_library('render',
  'canvas.c',
  'format.c',
  'frame-bars.c',
  'frames.c',
  'painter.c',
  'palette.c',
  'rows.c',
  'ruler.c',
  'scene.c',
  'style.c',
  'swatches.c',
  'typeface.c',
  'viewport.c',
  dependencies: render_dependencies,
)

render_dep = declare_dependency(link_with: librender, dependencies: render_dependencies)
