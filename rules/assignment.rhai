// A face with `effect: pick` runs `on_pick`, and `this` is the player who spun.

fn on_pick(face) {
    if face.amount <= this.tree || this.overshoot in ["win", "pass"] {
        this.say(face.message, #{count: this.pick(face.amount)});
    } else if this.overshoot == "bust" {
        this.put_back(this.basket);
        this.say("bust");
    } else {
        this.say("refuse");
    }
}

fn on_take(face) {
    this.say(face.message, #{count: this.put_back(face.amount)});
}

fn on_spill(face) {
    this.say(face.message, #{count: this.put_back(this.basket)});
}

// The spinner comes first in case one spin fills two baskets.
fn end_test() {
    if this.is_full { return this.win(); }
    for player in this.opponents {
        if player.is_full { return player.win(); }
    }
}
