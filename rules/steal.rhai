fn on_steal(face) {
    let victims = this.opponents.filter(|p| p.basket > 0);
    if victims.is_empty() { return this.say("nobody_to_rob"); }

    let victim = this.choose("victim", victims);
    let count = victim.put_back(min(face.amount, this.tree));
    this.pick(count);
    this.say("stole", #{count: count, victim: victim});
}

// The fullest basket, then the lowest seat.
fn strategy_leader(question, options) {
    let leader = options[0];
    for player in options {
        if player.basket > leader.basket { leader = player; }
    }
    leader
}
