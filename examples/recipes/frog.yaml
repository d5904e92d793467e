# Two sheets of the frog at one scale: pixel art with an icon, and a smooth one for lit 2D.
version: 1
defaults:
  model: ../models/frog.glb
  pixels_per_unit: 40
  pitch: 20
  fps: 8
sheets:
  frog-pixels:
    directions: 8
    shader: Celadon/Toon
    properties: {_HighlightSize: 0, _RimWidth: 0}
    palette: 24
    outline: true
    inner_lines: true
    sharp_textures: true
    formats: [html]
    rows:
      Walk: {clip: Walk}
      Attack: {clip: Attack, mode: once}
      Icon: {clip: Idle, time: 0}
  frog-lit:
    clips: [Walk]
    shader: Celadon/Unlit
    normals: true
    trim: true
    formats: [godot]
