version: 1
domain_name: blocksworld
domain_file: blocksworld/generated_domain.pddl
instance_dir: blocksworld/generated_basic
generalized_instance_dir: blocksworld/generated
instances_template: instance-{}.pddl
n_instances: 100
start: 1
end: 100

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

domain_intro: I move blocks.

events:
  fall:
    parameters: ?b
    precondition: (holding ?b)
    effect: (and (ontable ?b) (clear ?b) (handempty) (not (holding ?b)))
