# What each alert means and what to do about it is in docs/monitoring.md.
# critical: players cannot play, or their progress is at risk. warning: look at it today.
groups:
  - name: gloam-running
    rules:
      - alert: GloamDown
        expr: up{job="gloam"} == 0 or absent(up{job="gloam"})
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The server cannot be scraped.

      - alert: GloamRestarting
        expr: changes(process_start_time_seconds{job="gloam"}[15m]) >= 3
        labels: {severity: warning}
        annotations:
          summary: The server has restarted {{ $value }} times in 15 minutes.

      - alert: GloamStuck
        expr: gloam_last_tick_age_seconds > 5
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: The tick loop has stopped.

      - alert: GloamTicksLate
        expr: rate(gloam_ticks_late_total[2m]) / rate(gloam_tick_duration_seconds_count[2m]) > 0.05
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of ticks are late."

      - alert: GloamTicksSkipped
        expr: rate(gloam_ticks_skipped_total[1m]) / gloam_tick_rate > 0.05
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The worlds run {{ $value | humanizePercentage }} slow.

      - alert: GloamReloadRefused
        expr: gloam_last_reload_refused == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The content on disk has a mistake, and a restart would fail.

      - alert: GloamLogDropped
        expr: increase(gloam_log_lines_dropped_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: The log's reader is behind, and lines are lost.

  - name: gloam-saving
    rules:
      # A process that is stuck still says what it served at its last tick.
      - alert: GloamWorldNotServed
        expr: >-
          max by (job, world) (gloam_world_listed)
          unless on (job, world) (
            gloam_world_state{state="serving"} == 1
            unless on (job, instance) gloam_last_tick_age_seconds > 5
          )
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: No server is serving {{ $labels.world }}.

      - alert: GloamNotSaving
        expr: gloam_saving == 0 and ignoring (state) gloam_world_state{state="serving"} == 1
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: Redis is not taking the writes of {{ $labels.world }}.

      - alert: GloamUnsavedChanges
        expr: gloam_unsaved_age_seconds > 60
        labels: {severity: critical}
        annotations:
          summary: A crash would lose {{ $value | humanizeDuration }} of {{ $labels.world }}.

      - alert: GloamCommitsSlow
        expr: histogram_quantile(0.9, rate(gloam_commit_duration_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: A tenth of the commits of {{ $labels.world }} take over 250 ms.

      - alert: GloamLeaseLost
        expr: increase(gloam_leases_lost_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: Another server took {{ $labels.world }}, and what was unsaved is lost.

  - name: gloam-fleet
    rules:
      - alert: GloamRegistryUnreachable
        expr: gloam_fleet_fresh == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: The server cannot read the fleet's registry in Redis.

      # The places that are left without the largest process. One with no limit has room for all.
      - alert: GloamNoSpareRoom
        expr: >-
          sum by (job) (gloam_max_worlds) - max by (job) (gloam_max_worlds)
          < max by (job) (sum without (placement) (gloam_fleet_worlds))
          and min by (job) (gloam_max_worlds) > 0
          and count by (job) (gloam_max_worlds) > 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: If one server stopped, the rest would have no room for its worlds.

      - alert: GloamTakeover
        expr: sum by (job) (increase(gloam_takeovers_total[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A server died or hung, and its worlds were taken over.

      - alert: GloamWorldsKeepMoving
        expr: sum by (job) (increase(gloam_handovers_total[10m])) > 0
        for: 2h
        labels: {severity: warning}
        annotations:
          summary: Worlds have been changing hands for two hours.

  - name: gloam-playing
    rules:
      - alert: GloamKernelDrops
        expr: >-
          rate(gloam_socket_kernel_drops_total[2m])
          > 0.001 * rate(gloam_received_datagrams_total[2m])
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The kernel drops {{ $value | humanize }} datagrams a second.

      - alert: GloamNearlyFull
        expr: sum without (world) (gloam_players) / gloam_max_clients > 0.9
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The server is {{ $value | humanizePercentage }} full.

      - alert: GloamJoinsRefused
        expr: rate(gloam_joins_refused_total{reason!="moved"}[2m]) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanize }} joins a second are refused as {{ $labels.reason }}."

      - alert: GloamAdminRefusals
        expr: sum without (reason) (increase(gloam_admin_refused_total[10m])) > 20
        labels: {severity: warning}
        annotations:
          summary: The admin port keeps refusing requests.

      - alert: GloamPathsWaiting
        expr: gloam_path_longest_wait_seconds > 5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Creatures in {{ $labels.world }} wait {{ $value | humanizeDuration }} for a path.

      - alert: GloamWorldPaused
        expr: gloam_world_paused == 1
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.world }} is still paused."

      - alert: GloamNotRecording
        expr: rate(gloam_unrecorded_ticks_total[5m]) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The recording of {{ $labels.world }} has gaps.

      - alert: GloamCorpsesAtLimit
        expr: gloam_corpses >= (gloam_max_corpses > 0)
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.world }} is at max_corpses, so its spawners wait."
