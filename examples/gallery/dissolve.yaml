# Three objects, one material: each object's user value says how far it has gone.
size: [480, 300]
background: "#15131f"
ambient: {sky: "#6a7298", equator: "#4a4860", ground: "#40281c"}
camera: {position: [0.12, 1.5, 4.5], look_at: [0.12, 0.6, 0], fov: 28}
pipeline: {msaa: 4, bloom: {threshold: 1, intensity: 0.8}, shadows: {distance: 9, cascades: 1}}
lights:
  sun: {rotation: [45, 145, 0], color: "#e8ecff", shadows: soft}
materials:
  burn: {shader: Celadon/Dissolve, properties: {_HeightRamp: 0.5, _HeightStart: 1.2, _HeightEnd: 0}}
objects:
  floor: {mesh: cylinder, scale: [3.4, 0.06, 2], position: [0, -0.06, 0], properties: {_BaseColor: "#55536b", _Smoothness: 0.2}}
  whole: {model: ../models/frog.glb, clip: Idle, material: burn, position: [1.05, 0, 0], rotation: [0, -20, 0]}
  burning: {model: ../models/frog.glb, clip: Idle, material: burn, rotation: [0, -10, 0], user_value: 24000}
  going: {model: ../models/frog.glb, clip: Idle, material: burn, position: [-1.05, 0, 0], user_value: 37000}
