// A face with `effect: ripen` runs this. `this` is the player who spun.
fn on_ripen(face) {
    let count = this.pick(face.amount);
    this.say("ripen", #{count: count});
    this.spin_again();
}

// A strategy answers the questions that effects ask with `this.choose`.
// Seat this one with `--players computer:first,computer`.
fn strategy_first(question, options) {
    options[0]
}
