# Add to .gitlab-ci.yml. A merge request is judged by its own changes, and the default branch as a whole.
.mutation:
  image: node:26
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  cache:
    key: allele-$CI_COMMIT_REF_SLUG
    fallback_keys: [allele-$CI_DEFAULT_BRANCH]
    paths: [.allele/snapshots, .allele/out/grounds, .allele/out/report.json]
    policy: pull
  before_script:
    # Snapshots that you commit say what is accepted, so an older cache must not change them.
    - if [ -n "$(git ls-files .allele/snapshots)" ]; then git restore . && git clean -fdq .allele/snapshots; fi
    - npm ci

mutation-shard:
  extends: .mutation
  parallel: 4
  variables:
    GIT_DEPTH: 0 # --since needs the merge base
  script:
    # The first is set only in a merged results pipeline, whose commit also has the target's latest changes.
    - BASE="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
    # A shard fails only if its tests do. The score is the gate's business.
    - >-
      npx allele --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" ${BASE:+--since "$BASE"} --threshold 0
      --format "text,json:.allele/out/shards/$CI_NODE_INDEX.json"
  artifacts:
    paths: [.allele/out/shards]
    expire_in: 1 week

mutation-gate:
  extends: .mutation
  needs: [mutation-shard]
  cache:
    policy: pull-push
    when: always
  script:
    - npx allele merge .allele/out/shards --threshold 80 --format text,markdown:.allele/out/summary.md
  artifacts:
    when: always
    paths: [.allele/out/report.json, .allele/out/summary.md]
