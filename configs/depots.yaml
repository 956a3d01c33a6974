domain_name: depots
domain_file: depots/generated_domain.pddl
instance_dir: depots/generated_basic
generalized_instance_dir: depots/generated
instances_template: instance-{}.pddl
n_instances: 40
start: 1
end: 40

actions:
  lift: "lift {} from {} with {} at {}"
  lower: "lower {} onto {} with {} at {}"
  load: "load {} into {} with {} at {}"
  unload: "unload {} from {} with {} at {}"
  drive: "drive {} from {} to {}"

predicates:
  at: "{} is at {}"
  "on": "{} is on {}"
  in: "{} is in {}"
  clear: "{} is clear"
  lifting: "{} is lifting {}"
  idle: "{} is idle"

encoded_objects:
  crate: "crate{}"
  pallet: "pallet{}"
  hoist: "hoist{}"
  truck: "truck{}"
  depot: "depot{}"

domain_intro: &rules |
  I move crates between depots. Each depot has a hoist, and a pallet on which crates are stacked. A pallet or crate is clear when nothing is on it. A hoist lifts one crate at a time, and is idle otherwise. A truck has room for any number of crates.

  I have five actions. Everything that an action names must be at the depot that it names, but for a crate that is being lifted or is in a truck.
  - Lift a crate from a pallet or crate with a hoist at a depot. The crate must be clear and on that surface, and the hoist idle. Afterwards the hoist is lifting the crate, and the surface is clear.
  - Lower a crate onto a pallet or crate with a hoist at a depot. The hoist must be lifting the crate, and the surface must be clear. Afterwards the crate is clear, on the surface and at the depot, and the hoist is idle.
  - Load a crate into a truck with a hoist at a depot. The hoist must be lifting the crate. Afterwards the crate is in the truck, and the hoist is idle.
  - Unload a crate from a truck with a hoist at a depot. The crate must be in the truck, and the hoist idle. Afterwards the hoist is lifting the crate.
  - Drive a truck from one depot to another. The truck must be at the first.

domain_intro_state_tracking: *rules

domain_intro_cost: |
  I move crates between depots. Each depot has a hoist, and a pallet on which crates are stacked. A pallet or crate is clear when nothing is on it. A hoist lifts one crate at a time, and is idle otherwise. A truck has room for any number of crates.

  I have five actions, and each takes 1 minute. Everything that an action names must be at the depot that it names, but for a crate that is being lifted or is in a truck.
  - Lift a crate from a pallet or crate with a hoist at a depot. The crate must be clear and on that surface, and the hoist idle. Afterwards the hoist is lifting the crate, and the surface is clear.
  - Lower a crate onto a pallet or crate with a hoist at a depot. The hoist must be lifting the crate, and the surface must be clear. Afterwards the crate is clear, on the surface and at the depot, and the hoist is idle.
  - Load a crate into a truck with a hoist at a depot. The hoist must be lifting the crate. Afterwards the crate is in the truck, and the hoist is idle.
  - Unload a crate from a truck with a hoist at a depot. The crate must be in the truck, and the hoist idle. Afterwards the hoist is lifting the crate.
  - Drive a truck from one depot to another. The truck must be at the first.
