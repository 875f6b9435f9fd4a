fn on_hold(face) {
    let hand = this.count("hand") + face.amount;
    this.say("hold", #{hand: hand});
    if hand < this.tree {
        this.set_count("hand", hand);
        if this.choose("next", ["spin", "stop"]) == "spin" { return this.spin_again(); }
    }
    this.set_count("hand", 0);
    this.say("bank", #{count: this.pick(hand)});
}

fn on_drop(face) {
    this.say("drop", #{count: this.count("hand")});
    this.set_count("hand", 0);
}

fn strategy_steady(question, options) {
    if this.count("hand") >= this.setting("enough") { "stop" } else { "spin" }
}

fn strategy_cautious(question, options) { "stop" }

fn strategy_bold(question, options) { "spin" }
