size: [640, 400]
background: "#0b0a14"
ambient: {sky: "#7888c0", equator: "#504c68", ground: "#302018"}
camera: {position: [1.1, 1.3, 2.9], look_at: [-0.1, 0.58, 0], fov: 32}
pipeline: {render_scale: 0.5, point_upscale: true}
lights:
  warm: {type: point, position: [-1.3, 1.4, 0.9], color: "#ffb870", intensity: 3.6, range: 7, shadows: hard}
  cold: {type: point, position: [1.4, 2, 1.6], color: "#a8c0ff", intensity: 3.5, range: 8, shadows: hard}
materials:
  wet:
    shader: Celadon/Retro/PBR
    properties: {_BaseMap: {texture: assets/bricks.png, scale: [7, 7]}, _PackedMap: assets/bricks_packed.png,
                 _BaseColor: "#8890b0", _Smoothness: 0.85, _Parallax: 0.05, _Filter: Point, _Posterize: 32, _Dither: 1, _SnapResolution: 200}
  metal: {shader: Celadon/Retro/PBR, ignore_model: true,
          properties: {_BaseColor: "#ffcf70", _Metallic: 1, _Smoothness: 0.5, _Posterize: 32,
          _Dither: 1, _SnapResolution: 200, _GrungeStrength: 0.5, _GrungeBreakup: 1, _GrungeNoiseScale: 12, _GrungeColor: "#58a890"}}
objects:
  floor: {mesh: "grid:12:8", material: wet}
  back: {mesh: "grid:8:8", material: wet, position: [0, 4, -1.4], rotation: [90, 0, 0]}
  statue: {model: ../models/frog.glb, clip: Idle, material: metal, rotation: [0, 10, 0]}
  ball: {mesh: sphere, material: metal, scale: 0.55, position: [-0.9, 0.275, 0.5]}
