format: 2
description: Hero versus Monster.
max_seats: 1
kind: human
basket: 30
cherries: 1000
overshoot: pass
counters: {monster: {max: 25, start: 25}, potions: {max: 2, start: 2}}
words: {score: health, spin: turn}
spinner: {act: {effect: act}}
dialogue:
  opening: [welcome]
  round_start: []
  turn_start: [status]
  before_spin: []
  turn_end: []
  round_end: []
  ending: []
messages:
  welcome: "A monster appears!"
  status: {text: "Hero: {basket} HP, Monster: {count.monster} HP, Potions: {count.potions}", rule: "Damage is taken off health, which never goes below 0. Drinking uses up one potion."}
  action: {text: "Choose (1 = attack, 2 = potion): ", retry: "Invalid choice.", rule: "Any number but 1 or 2 is refused and asked for again."}
  empty: {text: "No potions left!", rule: "With no potions left the hero is asked again, and does not lose the turn."}
  miss: {text: "You miss!", rule: "An attack misses 20% of the time."}
  hit: {text: "You hit the monster for {damage} damage.", rule: "A hit does 4 to 9 damage."}
  drink: {text: "You drink a potion and gain {gain} HP.", rule: "A potion restores 10 health, but never above 30."}
  strike: {text: "The monster hits you for {damage} damage.", rule: "A monster that is still alive strikes back for 3 to 8 damage."}
  victory: {text: "You defeated the monster!", rule: "The hero wins when the monster reaches 0."}
  defeat: {text: "You have been defeated.", rule: "The hero loses at 0 health."}
script: |
  fn on_act(face) {
      let action = this.choose("action", [1, 2]);
      while action == 2 && this.count("potions") == 0 {
          this.say("empty");
          action = this.choose("action", [1, 2]);
      }
      if action == 2 {
          this.add_count("potions", -1);
          this.say("drink", #{gain: this.pick(min(10, 30 - this.basket))});
      } else if this.draw("aim", ["miss", "hit", "hit", "hit", "hit"]) == "miss" {
          this.say("miss");
      } else {
          let damage = this.draw("sword", 4..=9);
          this.set_count("monster", max(0, this.count("monster") - damage));
          this.say("hit", #{damage: damage});
      }
      if this.count("monster") == 0 { this.say("status"); this.say("victory"); this.win(); return; }
      let damage = this.draw("claw", 3..=8);
      this.put_back(damage);
      this.say("strike", #{damage: damage});
      if this.basket == 0 { this.say("status"); this.say("defeat"); this.all_lose(); }
  }
