# The server's settings. Every value shown is the default.
#
# A GLOAM_* variable beats this file, and a flag beats both: `net.max_clients` is also
# GLOAM_NET_MAX_CLIENTS and `--set net.max_clients=200`. After any edit, run `gloam check`.
#
# The game itself is in the files beside this one:
#   worlds/   a map and its rules        kinds/    players, creatures and props
#   maps/     made in Tiled              brains/   how creatures behave
#   items.yaml, loot.yaml                what is carried, and what corpses hold

# Each is a file in worlds/. A client that names no world goes to the first.
worlds: [wilds, manor, outpost]

listen: 127.0.0.1:7777  # UDP, for players. 0.0.0.0:7777 lets other machines in.
admin: 127.0.0.1:7778   # HTTP, for you. Off loopback it needs a token.
# admin_token_file: /run/secrets/admin_token  # Or set GLOAM_ADMIN_TOKEN.
# advertise: play.example.com:7777  # What clients are told, when that is not `listen`.

# With no `redis`, the server runs a private one in `data_dir`: by default ./data.
# redis: redis://localhost:6379/0
# redis_password_file: /run/secrets/redis_password  # Or set GLOAM_REDIS_PASSWORD.
# data_dir: /var/lib/gloam

tick_rate: 20  # Steps a second. Content is written in seconds, so it suits any rate.

log:
  level: info   # debug, info, warning or error
  format: text  # or json: an object a line

net:
  max_clients: 1000
  max_clients_per_address: 0  # 0 is no limit.
  allow_guests: true          # A guest's character is not kept.
  socket_buffer_kb: 4096

# Who may join. Secrets never go in this file: set GLOAM_ENTRY_PASSWORD for a game among friends, or
# GLOAM_ENTRY_KEY for tokens from your own backend. With _FILE after it, either names a file.
entry:
  mode: auto  # By the secret that is set; or open, password or token.

store:
  save_every_seconds: 5  # For places and vitals. Items are saved at once.
  lease_seconds: 5       # How long a world stays this server's after it falls silent.
  replicas: 0            # How many Redis replicas must have a change before it is "saved".
  replica_wait_seconds: 1
  key_prefix: gloam      # Lets several games share one Redis.

fleet:                   # The processes on one Redis share its worlds.
  max_worlds: 0          # The most that this one serves. 0 is no limit.

record:
  # dir: recordings   # Records all play there, for `gloam replay`.
  max_mb: 1000        # The oldest files are deleted to stay within this.
  file_seconds: 1800  # The most play in one file.
  hash_seconds: 1     # How often the whole world is hashed. 0 is every tick.
