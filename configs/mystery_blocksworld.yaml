domain_name: mystery_blocksworld
domain_file: mystery_blocksworld/generated_domain.pddl
instance_dir: mystery_blocksworld/generated_basic
generalized_instance_dir: mystery_blocksworld/generated
instances_template: instance-{}.pddl
n_instances: 100
start: 1
end: 100

# The names are those of PlanBench's Mystery Blocksworld.
action_obfuscation: {pick-up: attack, put-down: succumb, stack: overcome, unstack: feast}
predicate_obfuscation: {"on": craves, ontable: planet, clear: province, holding: pain, handempty: harmony}

actions:
  attack: "attack {}"
  succumb: "succumb {}"
  overcome: "overcome {} from {}"
  feast: "feast {} from {}"

predicates:
  craves: "{} craves {}"
  planet: "planet {}"
  province: "province {}"
  pain: "pain {}"
  harmony: "harmony"

encoded_objects:
  a: object a
  b: object b
  c: object c
  d: object d
  e: object e
  f: object f
  g: object g
  h: object h
  i: object i
  j: object j
  k: object k
  l: object l

domain_intro: &rules |
  Some facts hold about a set of objects, and my actions change them. A fact that is not stated is false. Below, X and Y stand for objects.

  I have four actions.
  - Attack X. It needs harmony, planet X and province X. It makes pain X true. It makes harmony, planet X and province X false.
  - Succumb X. It needs pain X. It makes harmony, planet X and province X true. It makes pain X false.
  - Overcome X from Y. It needs pain X and province Y. It makes harmony, X craves Y and province X true. It makes pain X and province Y false.
  - Feast X from Y. It needs harmony, X craves Y and province X. It makes pain X and province Y true. It makes harmony, X craves Y and province X false.

domain_intro_state_tracking: *rules

domain_intro_cost: |
  Some facts hold about a set of objects, and my actions change them. A fact that is not stated is false. Below, X and Y stand for objects.

  I have four actions, and each takes 1 minute.
  - Attack X. It needs harmony, planet X and province X. It makes pain X true. It makes harmony, planet X and province X false.
  - Succumb X. It needs pain X. It makes harmony, planet X and province X true. It makes pain X false.
  - Overcome X from Y. It needs pain X and province Y. It makes harmony, X craves Y and province X true. It makes pain X and province Y false.
  - Feast X from Y. It needs harmony, X craves Y and province X. It makes pain X and province Y true. It makes harmony, X craves Y and province X false.
