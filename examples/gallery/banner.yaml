# The README's picture: one frog in three looks. Layers give each its own lamps.
size: [1280, 480]
time: 1.5
ambient: {sky: "#8fa8c8", equator: "#6a7080", ground: "#3a3430"}
camera: {position: [0, 1.9, 8], look_at: [0, 0.55, 0], fov: 12.4, near: 4, far: 14}
pipeline: {msaa: 4, shadows: {distance: 11, cascades: 1, resolution: 4096}}
lights:
  sun: {rotation: [30, 140, 0], color: "#fff4e0", intensity: 1.1, shadows: soft}
  rim: {type: point, position: [2.7, 1.5, -1], color: "#9ff0e0", intensity: 9, range: 5, layers: [1]}
  kick: {type: point, position: [0.7, 1.2, -0.9], color: "#ffc890", intensity: 4, range: 4, layers: [1]}
  torch: {type: point, position: [-2.3, 0.7, 0.3], color: "#ff9a40", intensity: 0.5, range: 3, layers: [3]}
materials:
  banner: {shader: Banner.shader}
  toon: {shader: Celadon/Toon, properties: {_OutlineEnabled: 1, _OutlineWidth: 3.5, _HighlightSize: 0.1}}
  retro: {shader: Celadon/Retro/Default, properties: {_Filter: Point, _SnapResolution: 75, _LightingMode: Vertex Hybrid}}
features:
  backdrop: {material: banner, pass: Backdrop, at: before_opaques}
  frame: {material: banner, pass: Frame, at: after_post}
objects:
  pbr_frog: {model: ../models/frog.glb, clip: Idle, layer: 1, position: [1.62, 0, 0], rotation: [0, -28, 0]}
  pbr_base: {mesh: cylinder, layer: 1, position: [1.62, -0.04, 0], scale: [1, 0.04, 1],
             properties: {_BaseColor: "#3f8572", _Smoothness: 0.85}}
  pbr_band: {mesh: cylinder, layer: 1, position: [1.62, -0.1, 0], scale: [1.1, 0.025, 1.1],
             properties: {_BaseColor: "#ffcf70", _Metallic: 1, _Smoothness: 0.6}}

  toon_frog: {model: ../models/frog.glb, clip: Attack, time: 0.25, material: toon, layer: 2, outline_normals: true, rotation: [0, -8, 0]}
  toon_base: {mesh: cylinder, material: toon, layer: 2, position: [0, -0.06, 0], scale: [1.1, 0.06, 1.1], outline_normals: true,
              properties: {_BaseColor: "#f25c4c", _RimWidth: 0, _HighlightSize: 0}}

  retro_frog: {model: ../models/frog.glb, clip: Walk, time: 0.2, material: retro, layer: 3, position: [-1.66, 0, 0], rotation: [0, 14, 0]}
  retro_base: {mesh: cube, material: retro, layer: 3, position: [-1.62, -0.06, 0], scale: [0.9, 0.12, 0.9], rotation: [0, 35, 0],
               properties: {_BaseMap: {texture: assets/cobbles.png, scale: [0.7, 0.7]}, _BaseColor: "#d8c8e0", _GrungeStrength: 0.7,
                            _GrungeBreakup: 1, _GrungeColor: "#70b060", _GrungeNoiseScale: 4}}
