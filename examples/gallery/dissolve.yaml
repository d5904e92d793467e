# Three objects, one material: each object's user value says how far it has gone.
size: [480, 300]
background: "#15131f"
ambient: {sky: "#6a7298", equator: "#4a4860", ground: "#40281c"}
camera: {position: [0.1, 1.4, 4.5], look_at: [0.1, 0.58, 0], fov: 25.5}
pipeline: {msaa: 4, bloom: {threshold: 1, intensity: 1.2}, shadows: {distance: 9, cascades: 1}}
lights:
  sun: {rotation: [32, 145, 0], color: "#e8ecff", intensity: 1.15, shadows: soft}
materials:
  burn: {shader: Celadon/Dissolve, properties: {_HeightRamp: 0.6, _HeightStart: 0, _HeightEnd: 1.1}}
objects:
  floor: {mesh: cylinder, scale: [3, 0.06, 1.5], position: [0.08, -0.06, 0], properties: {_BaseColor: "#55536b", _Smoothness: 0.2}}
  whole: {model: ../models/frog.glb, clip: Idle, material: burn, position: [0.98, 0, 0], rotation: [0, -20, 0]}
  burning: {model: ../models/frog.glb, clip: Idle, material: burn, rotation: [0, -10, 0], user_value: 23000}
  going: {model: ../models/frog.glb, clip: Idle, material: burn, position: [-0.95, 0, 0], user_value: 35000}
