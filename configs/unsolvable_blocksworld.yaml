domain_name: unsolvable_blocksworld
domain_file: blocksworld/generated_domain.pddl
instance_dir: blocksworld/unsolvable
instances_template: instance-{}.pddl
n_instances: 30
start: 1
end: 30

actions:
  pick-up: "pick up the {}"
  put-down: "put down the {}"
  stack: "stack the {} on top of the {}"
  unstack: "unstack the {} from on top of the {}"

predicates:
  "on": "the {} is on top of the {}"
  ontable: "the {} is on the table"
  clear: "the {} is clear"
  holding: "the hand is holding the {}"
  handempty: "the hand is empty"

encoded_objects:
  a: red block
  b: blue block
  c: orange block
  d: yellow block
  e: white block
  f: magenta block
  g: black block
  h: cyan block
  i: green block
  j: violet block
  k: silver block
  l: gold block

encoded_objects_compact:
  {a: red, b: blue, c: orange, d: yellow, e: white, f: magenta,
   g: black, h: cyan, i: green, j: violet, k: silver, l: gold}

domain_intro: |
  Coloured blocks stand in towers on a table, and I rearrange them with one hand. The hand holds at most one block. A block is clear when nothing is on top of it and it is not in the hand. The table always has room.

  I have four actions.
  - Pick up a block. The hand must be empty, and the block must be clear and on the table. Afterwards the hand is holding it.
  - Put down a block. The hand must be holding it. Afterwards the block is clear and on the table, and the hand is empty.
  - Stack a block on top of another block. The hand must be holding the first, and the second must be clear. Afterwards the first is clear and on top of the second, the second is no longer clear, and the hand is empty.
  - Unstack a block from on top of another block. The hand must be empty, and the first must be clear and on top of the second. Afterwards the hand is holding the first, and the second is clear.

  Some goals cannot be reached. For such a goal I say that no plan exists.
