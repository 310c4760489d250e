# An install of its own, so that no package of Effect 3 can ever resolve to Effect 4.
packages: []

# Only the Redis module of @effect/platform-node needs its peer.
autoInstallPeers: false
