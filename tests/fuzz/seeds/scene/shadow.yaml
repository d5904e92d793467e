# A proof that a toon material casts a shadow and takes a lamp: celadon test examples/scenes/shadow.yaml -o out/shadow
size: [640, 360]
background: "#203040"
ambient: "#485058"
camera: {position: [0, 2.2, 4.5], look_at: [0, 0.5, 0], fov: 35}
materials:
  toon: {shader: Celadon/Toon}
lights:
  sun: {type: directional, rotation: [45, 110, 0], shadows: soft}
  lamp: {type: point, position: [-1, 0.8, 1], range: 4, intensity: 1.5, color: "#ffb060"}
objects:
  ground: {mesh: plane, properties: {_BaseColor: "#a8b0a0"}}
  frog: {model: ../models/frog.glb, clip: Idle, material: toon}

probes: {under: [0.9, 0, -0.35], open: [1.6, 0, 1]}
regions: {lamp_side: [0.55, 0.4, 0.3, 0.5]}
shots:
  base: {}
  no_shadow: {objects.frog.cast_shadows: false}
  no_lamp: {lights.lamp.enabled: false}
  forward: {pipeline.path: forward}
expect:
  - {probe: base.under, luma_below: 0.75, of: base.open}
  - {probe: no_shadow.under, luma_above: 0.9, of: no_shadow.open}
  - {region: base.lamp_side, luma_above: 1.05, of: no_lamp.lamp_side}
  - {same: [base, forward]}
