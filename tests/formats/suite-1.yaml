version: 1
title: Small worlds
columns:
  blocks:
    configs: [blocksworld, mystery_blocksworld]
    task: t1
    instances: [2-3, 5]
  execution:
    configs: logistics
    task: t7
    instances: 4
