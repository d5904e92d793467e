size: [480, 300]
background: "#bfe3dc"
ambient: "#6f7f9c"
camera: {position: [0, 1.6, 3.8], look_at: [0, 0.5, 0], fov: 28}
pipeline: {msaa: 4, shadows: {distance: 8, cascades: 1}}
lights:
  sun: {rotation: [34, 128, 0], color: "#fff6e5", shadows: soft}
materials:
  toon: {shader: Celadon/Toon, properties: {_OutlineEnabled: 1, _OutlineWidth: 2.5}}
  floor: {shader: Celadon/Toon, properties: {_BaseColor: "#f6e7c8", _HighlightSize: 0, _OutlineEnabled: 1, _OutlineWidth: 2.5}}
objects:
  floor: {mesh: cylinder, material: floor, scale: [2.6, 0.06, 1.7], position: [0, -0.06, 0], outline_normals: true}
  frog: {model: ../models/frog.glb, clip: Idle, material: toon, rotation: [0, -18, 0], outline_normals: true}
  ball: {mesh: sphere, material: toon, scale: 0.5, position: [-0.9, 0.25, 0.25], properties: {_BaseColor: "#ff6b57"}}
  block: {mesh: cube, material: toon, scale: 0.42, position: [0.9, 0.21, 0.1], rotation: [0, 30, 0],
          outline_normals: true, properties: {_BaseColor: "#59a7f2"}}
