size: [480, 300]
background: "#27303d"
ambient: {sky: "#9fb8dc", equator: "#6b6f7a", ground: "#2c2622"}
camera: {position: [0, 1.6, 3.8], look_at: [0, 0.5, 0], fov: 28}
pipeline: {msaa: 4, tonemap: neutral, shadows: {distance: 8, cascades: 1}}
lights:
  sun: {rotation: [42, 130, 0], color: "#fff0d8", intensity: 1.8, shadows: soft}
  back: {rotation: [20, -30, 0], color: "#9cc4ff", intensity: 0.9}
objects:
  floor: {mesh: cylinder, scale: [2.6, 0.06, 1.7], position: [0, -0.06, 0], properties: {_BaseColor: "#8d8f96", _Smoothness: 0.3}}
  frog: {model: ../models/frog.glb, clip: Idle, rotation: [0, -18, 0]}
  gold: {mesh: sphere, scale: 0.5, position: [-0.9, 0.25, 0.25], properties: {_BaseColor: "#ffcf70", _Metallic: 1, _Smoothness: 0.65}}
  glaze: {mesh: sphere, scale: 0.5, position: [0.9, 0.25, 0.25], properties: {_BaseColor: "#7fc4ad", _Smoothness: 0.88}}
