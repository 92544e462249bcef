# Standing guard where it was placed, and facing the way that it was placed.

fragments:
  keep_post:
    priority:
      - if: away_from_post
        do:
          - {go: post, or_nearest: true}
          - watch: post
      - watch: post

  away_from_post: {not: {near: post, within: 0}}
