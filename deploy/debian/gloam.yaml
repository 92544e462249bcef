# The settings of the gloam service. /usr/share/doc/gloam/settings.md lists them all.
#
# After an edit:  systemctl reload gloam     for `worlds` and the content, with players connected
#                 systemctl restart gloam    for the other settings

# The shipped game, and then whatever is beside this file: worlds/, kinds/, brains/, maps/,
# items.yaml and loot.yaml. For a whole game of your own, name its folder here.
content: shipped
worlds: [wilds, manor, outpost]

listen: 127.0.0.1:7777  # UDP, for players. 0.0.0.0:7777 lets other machines in.
admin: 127.0.0.1:7778   # HTTP, for you. Off loopback it needs `admin_token_file`.
# advertise: play.example.com:7777  # Where a standby sends clients to find this server.

# The service can write nowhere else. With no `redis`, it runs a private one here.
data_dir: /var/lib/gloam
