# docker compose -f deploy/compose.yaml up --detach
# docker compose -f deploy/compose.yaml exec hub uihub invite --name ada
name: uihub

services:
  hub:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    # mDNS is multicast, which does not cross Docker's bridge, so the hub shares a Linux host's network.
    # Where it cannot, as on Docker Desktop, replace this line with the ones under it. Invites then carry
    # the name that you give, and teammates need no mDNS for as long as that name leads to the host.
    network_mode: host
    # ports: ["7342:7342"]
    # environment:
    #   UIHUB_HOSTS: build.example.com
    #   UIHUB_NO_MDNS: "true"
    volumes:
      - state:/var/lib/uihub
    restart: unless-stopped
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  state:
