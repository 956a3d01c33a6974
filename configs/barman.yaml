domain_name: barman
domain_file: barman/generated_domain.pddl
instance_dir: barman/generated_basic
generalized_instance_dir: barman/generated
instances_template: instance-{}.pddl
n_instances: 30
start: 1
end: 30

actions:
  take: "take {} with the {}"
  set-down: "set down {} with the {}"
  fill-glass: "fill {} with {} from {} using the {} while the {} is free"
  refill-glass: "refill {} with {} from {} using the {} while the {} is free"
  empty-glass: "empty {} of {} using the {}"
  wash-glass: "wash {} out of {} using the {} while the {} is free"
  pour-first: "pour {} from {} into {} using the {} raising it from {} to {}"
  pour-more: "add {} from {} into {} using the {} raising it from {} to {}"
  shake: "shake {} to mix {} with {} into {} using the {} while the {} is free"
  serve: "serve {} from {} into {} using the {} lowering it from {} to {}"
  drain-shaker: "drain {} of {} using the {} lowering it from {} to {}"
  rinse-shaker: "rinse {} using the {} while the {} is free"

predicates:
  on-bar: "{} is on the bar"
  grips: "the {} is holding {}"
  free: "the {} is free"
  contains: "{} contains {}"
  empty: "{} is empty"
  clean: "{} is clean"
  stained: "{} is stained with {}"
  unmixed: "{} is unmixed"
  mixed: "{} is mixed"
  filled-to: "{} is filled to {}"
  lowest-mark: "the lowest mark of {} is {}"
  just-above: "{} is just above {}"
  supplies: "{} supplies {}"
  first-ingredient: "the first ingredient of {} is {}"
  second-ingredient: "the second ingredient of {} is {}"

encoded_objects:
  left: left hand
  right: right hand
  glass: "glass{}"
  shaker: "shaker{}"
  tap: "tap{}"
  mark: "mark{}"
  cocktail: "cocktail{}"
  gin: gin
  lime: lime
  rum: rum
  soda: soda

domain_intro: &rules |
  I mix drinks with two hands, some glasses and a shaker. Taps supply ingredients, and a cocktail is shaken from two of them. A hand is free when it holds nothing. Marks on the shaker show how full it is. Where an action is done using a hand, that hand must be holding the vessel that the action names first.

  These are my actions.
  - Take a glass or shaker with a hand. It must be on the bar, and the hand free.
  - Set down a glass or shaker with a hand. The hand must be holding it. Afterwards it is on the bar, and the hand is free.
  - Fill a glass with an ingredient from a tap using a hand while the other is free. The glass must be empty and clean, and the tap must supply the ingredient. Afterwards the glass contains it and is stained with it, so it is not clean.
  - Refill a glass, in the same words as filling. The glass must be empty, and stained with that same ingredient.
  - Empty a glass of a drink using a hand. The glass must contain the drink.
  - Wash a drink out of a glass using a hand while the other is free. The glass must be empty, and stained with that drink. Afterwards it is clean.
  - Pour an ingredient from a glass into the shaker using a hand raising it from one mark to the next. The shaker must be empty, clean and filled to the first mark. Afterwards the glass is empty, and the shaker contains the ingredient, is unmixed, and is neither empty nor clean.
  - Add an ingredient, in the same words as pouring. The shaker must be unmixed.
  - Shake the shaker to mix one ingredient with another into a cocktail using a hand while the other is free. The shaker must be unmixed, and contain the cocktail's first and second ingredient. Afterwards it is mixed, and contains the cocktail instead.
  - Serve a drink from the shaker into a glass using a hand lowering it from one mark to the next. The shaker must be mixed, contain the drink and be filled to the first mark. The glass must be empty and clean, and afterwards is neither.
  - Drain the shaker of a cocktail using a hand lowering it from its mark to the lowest. It must be mixed, and contain the cocktail. Afterwards it is empty.
  - Rinse the shaker using a hand while the other is free. It must be empty. Afterwards it is clean.

domain_intro_state_tracking: *rules

domain_intro_cost: |
  I mix drinks with two hands, some glasses and a shaker. Taps supply ingredients, and a cocktail is shaken from two of them. A hand is free when it holds nothing. Marks on the shaker show how full it is. Where an action is done using a hand, that hand must be holding the vessel that the action names first.

  These are my actions, and each takes 1 minute.
  - Take a glass or shaker with a hand. It must be on the bar, and the hand free.
  - Set down a glass or shaker with a hand. The hand must be holding it. Afterwards it is on the bar, and the hand is free.
  - Fill a glass with an ingredient from a tap using a hand while the other is free. The glass must be empty and clean, and the tap must supply the ingredient. Afterwards the glass contains it and is stained with it, so it is not clean.
  - Refill a glass, in the same words as filling. The glass must be empty, and stained with that same ingredient.
  - Empty a glass of a drink using a hand. The glass must contain the drink.
  - Wash a drink out of a glass using a hand while the other is free. The glass must be empty, and stained with that drink. Afterwards it is clean.
  - Pour an ingredient from a glass into the shaker using a hand raising it from one mark to the next. The shaker must be empty, clean and filled to the first mark. Afterwards the glass is empty, and the shaker contains the ingredient, is unmixed, and is neither empty nor clean.
  - Add an ingredient, in the same words as pouring. The shaker must be unmixed.
  - Shake the shaker to mix one ingredient with another into a cocktail using a hand while the other is free. The shaker must be unmixed, and contain the cocktail's first and second ingredient. Afterwards it is mixed, and contains the cocktail instead.
  - Serve a drink from the shaker into a glass using a hand lowering it from one mark to the next. The shaker must be mixed, contain the drink and be filled to the first mark. The glass must be empty and clean, and afterwards is neither.
  - Drain the shaker of a cocktail using a hand lowering it from its mark to the lowest. It must be mixed, and contain the cocktail. Afterwards it is empty.
  - Rinse the shaker using a hand while the other is free. It must be empty. Afterwards it is clean.
