# Most settings differ from their defaults. The tests give the addresses.
worlds: [yard]

listen: 127.0.0.1:7001
advertise: ""
admin: 127.0.0.1:7002
tick_rate: 30

log: {level: debug, format: text}
net:
  max_clients: 50
  max_clients_per_address: 10
  socket_buffer_kb: 128
  allow_guests: no
entry:
  mode: password
  token_seconds: 120
  leeway_seconds: 5
  rejoin_seconds: 600
store.save_every_seconds: 2.5
store.lease_seconds: 3
store.replicas: 0
store.replica_wait_seconds: 0.5
store.key_prefix: frozen
fleet: {max_worlds: 8, name: keeper, admin_address: "127.0.0.1:7002"}
record: {max_mb: 20, file_seconds: 60, hash_seconds: 0.25}

kinds:
  player: {extends: player, kit: {club: 1, sling: 1, ammo: 6}, use: {cooldown_seconds: 0}}
  urn: {role: prop, loot: offerings}
  dummy: &dummy
    brain: dummy
    health: 1e1
    loot: {hide: 1}
    look: {colour: "#b9a27a", size: 0.5}
  stout_dummy:
    <<: *dummy
    health: 40

brains:
  dummy:
    tree: {invert: {wait: 60}}
    reactions:
      - {when: {is: group_share, at_most: 0.1}, then: {count: fallen}}
    memory: {fallen: counter}

items:
  club:
    weapon: {type: melee, damage: 4, reach_cells: 1, arc_degrees: 20, cooldown_seconds: 0}
  sling:
    weapon: {type: gun, damage: 12, reach_cells: 6, cooldown_seconds: 0, magazine: 3, ammo: ammo}

loot:
  offerings: {medkit: 2, ammo: {count: [5, 5], chance: 100%}}

bench:
  creatures: 12
  size: 32
  seed: 5
  mix: few
  mixes:
    few:
      kinds: {deer: 2, soldier: 1}
      patrols: [soldier]
      walls: 5%
      water: 2%
      low_cover: 1%
      points_of_interest: 0.5
      hiding_places: 0.2
      mimic_spots: 0.2
      props: 0.2
  world: {hunger: off}
