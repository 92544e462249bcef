# For `promtool test rules`. Each alert is quiet at first, and then fires for server `a`. Server `b`
# is healthy, is a standby, or has only a passing fault, and must raise nothing.
rule_files: [../deploy/monitoring/prometheus/alerts.yml]
evaluation_interval: 30s

tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="gloam", instance="a"}', values: 1 1 0x9}
      - {series: 'up{job="gloam", instance="b"}', values: 1 0 1x9}
    alert_rule_test:
      - {alertname: GloamDown, eval_time: 2m}
      - alertname: GloamDown
        eval_time: 3m
        exp_alerts:
          - exp_labels: {job: gloam, instance: a, severity: critical}
            exp_annotations:
              summary: The server cannot be scraped.

  - interval: 1m
    input_series:
      - {series: 'up{job="other"}', values: 1x9}
    alert_rule_test:
      - {alertname: GloamDown, eval_time: 30s}
      - alertname: GloamDown
        eval_time: 2m
        exp_alerts:
          - exp_labels: {job: gloam, severity: critical}
            exp_annotations:
              summary: The server cannot be scraped.

  - interval: 1m
    input_series:
      - {series: 'process_start_time_seconds{job="gloam", instance="a"}', values: 1 2 3 4 4}
      - {series: 'process_start_time_seconds{job="gloam", instance="b"}', values: 1 2 2 2 2}
    alert_rule_test:
      - {alertname: GloamRestarting, eval_time: 2m}
      - alertname: GloamRestarting
        eval_time: 4m
        exp_alerts:
          - exp_labels: {job: gloam, instance: a, severity: warning}
            exp_annotations:
              summary: The server has restarted 3 times in 15 minutes.

  - interval: 1m
    input_series:
      - {series: 'gloam_last_tick_age_seconds{job="gloam", instance="a"}', values: 0 0 30 90}
      - {series: 'gloam_last_tick_age_seconds{job="gloam", instance="b"}', values: 0.05x3}
    alert_rule_test:
      - {alertname: GloamStuck, eval_time: 2m}
      - alertname: GloamStuck
        eval_time: 3m
        exp_alerts:
          - exp_labels: {job: gloam, instance: a, severity: critical}
            exp_annotations:
              summary: The tick loop has stopped.

  - interval: 1m
    input_series:
      - {series: 'gloam_ticks_late_total{job="gloam", instance="a"}', values: 0+300x9}
      - {series: 'gloam_tick_duration_seconds_count{job="gloam", instance="a"}', values: 0+1200x9}
      - {series: 'gloam_ticks_late_total{job="gloam", instance="b"}', values: 0+30x9}
      - {series: 'gloam_tick_duration_seconds_count{job="gloam", instance="b"}', values: 0+1200x9}
    alert_rule_test:
      - {alertname: GloamTicksLate, eval_time: 4m}
      - alertname: GloamTicksLate
        eval_time: 8m
        exp_alerts:
          - exp_labels: {job: gloam, instance: a, severity: warning}
            exp_annotations:
              summary: 25% of ticks are late.

  - interval: 30s
    input_series:
      - {series: 'gloam_ticks_skipped_total{job="gloam", instance="a"}', values: 0+150x18}
      - {series: 'gloam_tick_rate{job="gloam", instance="a"}', values: 20x18}
      - {series: 'gloam_ticks_skipped_total{job="gloam", instance="b"}', values: 0x9 600x8}
      - {series: 'gloam_tick_rate{job="gloam", instance="b"}', values: 20x18}
    alert_rule_test:
      - {alertname: GloamTicksSkipped, eval_time: 2m}
      - alertname: GloamTicksSkipped
        eval_time: 6m
        exp_alerts:
          - exp_labels: {job: gloam, instance: a, severity: critical}
            exp_annotations:
              summary: The worlds run 25% slow.

  - interval: 1m
    input_series:
      - {series: 'gloam_last_reload_refused{job="gloam", instance="a"}', values: 1x12}
      - {series: 'gloam_last_reload_refused{job="gloam", instance="b"}', values: 1x5 0x6}
    alert_rule_test:
      - {alertname: GloamReloadRefused, eval_time: 9m}
      - alertname: GloamReloadRefused
        eval_time: 11m
        exp_alerts:
          - exp_labels: {job: gloam, instance: a, severity: warning}
            exp_annotations:
              summary: The content on disk has a mistake, and a restart would fail.

  - interval: 1m
    input_series:
      - {series: 'gloam_log_lines_dropped_total{job="gloam", instance="a"}', values: 0 0 0 7 7}
      - {series: 'gloam_log_lines_dropped_total{job="gloam", instance="b"}', values: 7x4}
    alert_rule_test:
      - {alertname: GloamLogDropped, eval_time: 2m}
      - alertname: GloamLogDropped
        eval_time: 4m
        exp_alerts:
          - exp_labels: {job: gloam, instance: a, severity: warning}
            exp_annotations:
              summary: The log's reader is behind, and lines are lost.

  - interval: 1m
    input_series:
      - {series: 'gloam_world_listed{job="gloam", instance="a", world="wilds"}', values: 1x5}
      - {series: 'gloam_world_listed{job="gloam", instance="a", world="manor"}', values: 1x5}
      - series: 'gloam_world_state{job="gloam", instance="a", world="wilds", state="serving"}'
        values: 1 1 0x3
      - series: 'gloam_world_state{job="gloam", instance="b", world="wilds", state="serving"}'
        values: 0x5
      - series: 'gloam_world_state{job="gloam", instance="a", world="manor", state="serving"}'
        values: 0x5
      - series: 'gloam_world_state{job="gloam", instance="b", world="manor", state="serving"}'
        values: 1x5
    alert_rule_test:
      - {alertname: GloamWorldNotServed, eval_time: 2m}
      - alertname: GloamWorldNotServed
        eval_time: 4m
        exp_alerts:
          - exp_labels: {job: gloam, world: wilds, severity: critical}
            exp_annotations:
              summary: No server is serving wilds.

  - interval: 1m
    input_series:
      - {series: 'gloam_saving{job="gloam", instance="a", world="wilds"}', values: 1 1 0x3}
      - series: 'gloam_world_state{job="gloam", instance="a", world="wilds", state="serving"}'
        values: 1x5
      - {series: 'gloam_saving{job="gloam", instance="b", world="wilds"}', values: 0x5}
      - series: 'gloam_world_state{job="gloam", instance="b", world="wilds", state="serving"}'
        values: 0x5
    alert_rule_test:
      - {alertname: GloamNotSaving, eval_time: 2m}
      - alertname: GloamNotSaving
        eval_time: 3m
        exp_alerts:
          - exp_labels: {job: gloam, instance: a, world: wilds, severity: critical}
            exp_annotations:
              summary: Redis is not taking the writes of wilds.

  - interval: 1m
    input_series:
      - series: 'gloam_unsaved_age_seconds{job="gloam", instance="a", world="wilds"}'
        values: 0 30 90
      - series: 'gloam_unsaved_age_seconds{job="gloam", instance="b", world="wilds"}'
        values: 0 30 0
    alert_rule_test:
      - {alertname: GloamUnsavedChanges, eval_time: 1m}
      - alertname: GloamUnsavedChanges
        eval_time: 2m
        exp_alerts:
          - exp_labels: {job: gloam, instance: a, world: wilds, severity: critical}
            exp_annotations:
              summary: A crash would lose 1m 30s of wilds.

  - interval: 1m
    input_series:
      - series: 'gloam_commit_duration_seconds_bucket{job="gloam", instance="a", world="wilds", le="0.25"}'
        values: 0+80x15
      - series: 'gloam_commit_duration_seconds_bucket{job="gloam", instance="a", world="wilds", le="0.5"}'
        values: 0+100x15
      - series: 'gloam_commit_duration_seconds_bucket{job="gloam", instance="a", world="wilds", le="+Inf"}'
        values: 0+100x15
      - series: 'gloam_commit_duration_seconds_bucket{job="gloam", instance="b", world="wilds", le="0.25"}'
        values: 0+95x15
      - series: 'gloam_commit_duration_seconds_bucket{job="gloam", instance="b", world="wilds", le="0.5"}'
        values: 0+100x15
      - series: 'gloam_commit_duration_seconds_bucket{job="gloam", instance="b", world="wilds", le="+Inf"}'
        values: 0+100x15
    alert_rule_test:
      - {alertname: GloamCommitsSlow, eval_time: 9m}
      - alertname: GloamCommitsSlow
        eval_time: 14m
        exp_alerts:
          - exp_labels: {job: gloam, instance: a, world: wilds, severity: warning}
            exp_annotations:
              summary: A tenth of the commits of wilds take over 250 ms.

  - interval: 1m
    input_series:
      - series: 'gloam_leases_lost_total{job="gloam", instance="a", world="wilds"}'
        values: 0 0 0 1 1
      - {series: 'gloam_leases_lost_total{job="gloam", instance="b", world="wilds"}', values: 1x4}
    alert_rule_test:
      - {alertname: GloamLeaseLost, eval_time: 2m}
      - alertname: GloamLeaseLost
        eval_time: 4m
        exp_alerts:
          - exp_labels: {job: gloam, instance: a, world: wilds, severity: warning}
            exp_annotations:
              summary: Another server took wilds, and what was unsaved is lost.

  - interval: 1m
    input_series:
      - {series: 'gloam_socket_kernel_drops_total{job="gloam", instance="a"}', values: 0+600x9}
      - {series: 'gloam_received_datagrams_total{job="gloam", instance="a"}', values: 0+60000x9}
      - {series: 'gloam_socket_kernel_drops_total{job="gloam", instance="b"}', values: 0+6x9}
      - {series: 'gloam_received_datagrams_total{job="gloam", instance="b"}', values: 0+60000x9}
    alert_rule_test:
      - {alertname: GloamKernelDrops, eval_time: 4m}
      - alertname: GloamKernelDrops
        eval_time: 8m
        exp_alerts:
          - exp_labels: {job: gloam, instance: a, severity: warning}
            exp_annotations:
              summary: The kernel drops 10 datagrams a second.

  - interval: 1m
    input_series:
      - {series: 'gloam_players{job="gloam", instance="a", world="wilds"}', values: 50x9}
      - {series: 'gloam_players{job="gloam", instance="a", world="manor"}', values: 45x9}
      - {series: 'gloam_max_clients{job="gloam", instance="a"}', values: 100x9}
      - {series: 'gloam_players{job="gloam", instance="b", world="wilds"}', values: 85x9}
      - {series: 'gloam_max_clients{job="gloam", instance="b"}', values: 100x9}
    alert_rule_test:
      - {alertname: GloamNearlyFull, eval_time: 4m}
      - alertname: GloamNearlyFull
        eval_time: 6m
        exp_alerts:
          - exp_labels: {job: gloam, instance: a, severity: warning}
            exp_annotations:
              summary: The server is 95% full.

  - interval: 1m
    input_series:
      - series: 'gloam_joins_refused_total{job="gloam", instance="a", reason="denied"}'
        values: 0+120x15
      - series: 'gloam_joins_refused_total{job="gloam", instance="a", reason="full"}'
        values: 0+30x15
      - series: 'gloam_joins_refused_total{job="gloam", instance="b", reason="moved"}'
        values: 0+120x15
    alert_rule_test:
      - {alertname: GloamJoinsRefused, eval_time: 9m}
      - alertname: GloamJoinsRefused
        eval_time: 14m
        exp_alerts:
          - exp_labels: {job: gloam, instance: a, reason: denied, severity: warning}
            exp_annotations:
              summary: 2 joins a second are refused as denied.

  - interval: 1m
    input_series:
      - series: 'gloam_admin_refused_total{job="gloam", instance="a", reason="no_token"}'
        values: 0 0 0 15 15
      - series: 'gloam_admin_refused_total{job="gloam", instance="a", reason="wrong_token"}'
        values: 0 0 0 15 15
      - series: 'gloam_admin_refused_total{job="gloam", instance="b", reason="no_token"}'
        values: 0 0 0 15 15
    alert_rule_test:
      - {alertname: GloamAdminRefusals, eval_time: 2m}
      - alertname: GloamAdminRefusals
        eval_time: 4m
        exp_alerts:
          - exp_labels: {job: gloam, instance: a, severity: warning}
            exp_annotations:
              summary: The admin port keeps refusing requests.

  - interval: 1m
    input_series:
      - series: 'gloam_path_longest_wait_seconds{job="gloam", instance="a", world="wilds"}'
        values: 8x12
      - series: 'gloam_path_longest_wait_seconds{job="gloam", instance="b", world="wilds"}'
        values: 1x12
    alert_rule_test:
      - {alertname: GloamPathsWaiting, eval_time: 9m}
      - alertname: GloamPathsWaiting
        eval_time: 11m
        exp_alerts:
          - exp_labels: {job: gloam, instance: a, world: wilds, severity: warning}
            exp_annotations:
              summary: Creatures in wilds wait 8s for a path.

  - interval: 1m
    input_series:
      - {series: 'gloam_corpses{job="gloam", instance="a", world="wilds"}', values: 500x12}
      - {series: 'gloam_max_corpses{job="gloam", instance="a", world="wilds"}', values: 500x12}
      - {series: 'gloam_corpses{job="gloam", instance="b", world="wilds"}', values: 0x12}
      - {series: 'gloam_max_corpses{job="gloam", instance="b", world="wilds"}', values: 0x12}
    alert_rule_test:
      - {alertname: GloamCorpsesAtLimit, eval_time: 9m}
      - alertname: GloamCorpsesAtLimit
        eval_time: 11m
        exp_alerts:
          - exp_labels: {job: gloam, instance: a, world: wilds, severity: warning}
            exp_annotations:
              summary: wilds is at max_corpses, so its spawners wait.
  - interval: 1m
    input_series:
      - series: 'gloam_world_paused{job="gloam", instance="a", world="wilds"}'
        values: 1x35
      - series: 'gloam_world_paused{job="gloam", instance="b", world="wilds"}'
        values: 1x9 0x25
    alert_rule_test:
      - {alertname: GloamWorldPaused, eval_time: 29m}
      - alertname: GloamWorldPaused
        eval_time: 31m
        exp_alerts:
          - exp_labels: {job: gloam, instance: a, world: wilds, severity: warning}
            exp_annotations:
              summary: wilds is still paused.
  - interval: 1m
    input_series:
      - series: 'gloam_unrecorded_ticks_total{job="gloam", instance="a", world="wilds"}'
        values: 0+1200x20
      - series: 'gloam_unrecorded_ticks_total{job="gloam", instance="b", world="wilds"}'
        values: 0 0 40x18
    alert_rule_test:
      - {alertname: GloamNotRecording, eval_time: 14m}
      - alertname: GloamNotRecording
        eval_time: 18m
        exp_alerts:
          - exp_labels: {job: gloam, instance: a, world: wilds, severity: warning}
            exp_annotations:
              summary: The recording of wilds has gaps.

  # `moved` changes hands, `orphan` is left by a server that dies, `frozen` is on one that is stuck,
  # and `c` holds nothing. The list passes from `a` to `c` on the way.
  - interval: 1m
    input_series:
      - series: 'gloam_world_listed{job="gloam", instance="a", world="moved"}'
        values: 1 1 1 stale
      - {series: 'gloam_world_listed{job="gloam", instance="c", world="moved"}', values: _ _ _ 1x6}
      - series: 'gloam_world_listed{job="gloam", instance="a", world="orphan"}'
        values: 1 1 1 stale
      - {series: 'gloam_world_listed{job="gloam", instance="c", world="orphan"}', values: _ _ _ 1x6}
      - series: 'gloam_world_listed{job="gloam", instance="a", world="frozen"}'
        values: 1 1 1 stale
      - {series: 'gloam_world_listed{job="gloam", instance="c", world="frozen"}', values: _ _ _ 1x6}
      - series: 'gloam_world_state{job="gloam", instance="a", world="moved", state="serving"}'
        values: 1 1 1 stale
      - series: 'gloam_world_state{job="gloam", instance="b", world="moved", state="serving"}'
        values: _ _ _ 1x6
      - series: 'gloam_world_state{job="gloam", instance="a", world="orphan", state="serving"}'
        values: 1 1 1 stale
      - series: 'gloam_world_state{job="gloam", instance="d", world="frozen", state="serving"}'
        values: 1x9
      - {series: 'gloam_last_tick_age_seconds{job="gloam", instance="b"}', values: 0x9}
      - {series: 'gloam_last_tick_age_seconds{job="gloam", instance="d"}', values: 0 0 0 60+60x6}
    alert_rule_test:
      - {alertname: GloamWorldNotServed, eval_time: 3m}
      - alertname: GloamWorldNotServed
        eval_time: 5m
        exp_alerts:
          - exp_labels: {job: gloam, world: orphan, severity: critical}
            exp_annotations:
              summary: No server is serving orphan.
          - exp_labels: {job: gloam, world: frozen, severity: critical}
            exp_annotations:
              summary: No server is serving frozen.

  - interval: 1m
    input_series:
      - {series: 'gloam_fleet_fresh{job="gloam", instance="a"}', values: 1 0x5}
      - {series: 'gloam_fleet_fresh{job="gloam", instance="b"}', values: 1 0 1x4}
    alert_rule_test:
      - {alertname: GloamRegistryUnreachable, eval_time: 2m}
      - alertname: GloamRegistryUnreachable
        eval_time: 4m
        exp_alerts:
          - exp_labels: {job: gloam, instance: a, severity: warning}
            exp_annotations:
              summary: The server cannot read the fleet's registry in Redis.

  # Each job is a fleet with five worlds.
  - interval: 1m
    input_series:
      - {series: 'gloam_max_worlds{job="tight", instance="a"}', values: 4x20}
      - {series: 'gloam_fleet_worlds{job="tight", instance="a", placement="serving"}', values: 5x20}
      - {series: 'gloam_max_worlds{job="tight", instance="b"}', values: 3x20}
      - {series: 'gloam_fleet_worlds{job="tight", instance="b", placement="serving"}', values: 5x20}
      - {series: 'gloam_max_worlds{job="roomy", instance="a"}', values: 5x20}
      - {series: 'gloam_fleet_worlds{job="roomy", instance="a", placement="serving"}', values: 5x20}
      - {series: 'gloam_max_worlds{job="roomy", instance="b"}', values: 5x20}
      - {series: 'gloam_fleet_worlds{job="roomy", instance="b", placement="serving"}', values: 5x20}
      - {series: 'gloam_max_worlds{job="open", instance="a"}', values: 0x20}
      - {series: 'gloam_fleet_worlds{job="open", instance="a", placement="serving"}', values: 5x20}
      - {series: 'gloam_max_worlds{job="open", instance="b"}', values: 2x20}
      - {series: 'gloam_fleet_worlds{job="open", instance="b", placement="serving"}', values: 5x20}
      - {series: 'gloam_max_worlds{job="lone", instance="a"}', values: 5x20}
      - {series: 'gloam_fleet_worlds{job="lone", instance="a", placement="serving"}', values: 5x20}
    alert_rule_test:
      - {alertname: GloamNoSpareRoom, eval_time: 14m}
      - alertname: GloamNoSpareRoom
        eval_time: 16m
        exp_alerts:
          - exp_labels: {job: tight, severity: warning}
            exp_annotations:
              summary: If one server stopped, the rest would have no room for its worlds.

  - interval: 1m
    input_series:
      - {series: 'gloam_takeovers_total{job="gloam", instance="a"}', values: 0 0 0 2x20}
      - {series: 'gloam_takeovers_total{job="gloam", instance="b"}', values: 0 0 0 1x20}
    alert_rule_test:
      - {alertname: GloamTakeover, eval_time: 2m}
      - alertname: GloamTakeover
        eval_time: 4m
        exp_alerts:
          - exp_labels: {job: gloam, severity: warning}
            exp_annotations:
              summary: A server died or hung, and its worlds were taken over.
      - {alertname: GloamTakeover, eval_time: 15m}

  - interval: 1m
    input_series:
      - {series: 'gloam_handovers_total{job="restless", instance="a"}', values: 0+1x130}
      - {series: 'gloam_handovers_total{job="upgraded", instance="a"}', values: 0+1x40 40x90}
    alert_rule_test:
      - {alertname: GloamWorldsKeepMoving, eval_time: 1h}
      - alertname: GloamWorldsKeepMoving
        eval_time: 125m
        exp_alerts:
          - exp_labels: {job: restless, severity: warning}
            exp_annotations:
              summary: Worlds have been changing hands for two hours.
