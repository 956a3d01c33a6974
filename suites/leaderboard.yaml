# PlanBench's leaderboard. `planbench-tui fetch` brings the files that it is asked from.
version: 1
title: PlanBench's leaderboard
# The one model that is published in all four columns.
prompts_of: o1-preview_chat
columns:
  blocksworld:
    configs: [blocksworld, blocksworld_3]
    task: t1_zero
  mystery:
    configs: [mystery_blocksworld, mystery_blocksworld_3]
    task: t1_zero
  randomized:
    configs: [obfuscated_randomized_blocksworld, obfuscated_randomized_blocksworld_3]
    task: t1_zero
  hard:
    configs: [blocksworld_hard]
    task: t1_zero_pddl
