fn on_share(face) {
    this.say("spun");
    let owner = this.choose("tree", this.players.filter(|p| !p.is_full));
    owner.say("share", #{count: owner.pick(face.amount)});
}

fn on_land(face) {
    this.add_count("birds", 1);
    this.say("land", #{flock: this.setting("flock")});
}

fn end_test() {
    if this.count("birds") >= this.setting("flock") { return this.all_lose(); }
    if this.players.all(|p| p.is_full) { this.all_win(); }
}

// The most cherries left to pick, then the lowest seat.
fn strategy_fullest_tree(question, options) {
    let fullest = options[0];
    for player in options {
        if player.tree > fullest.tree { fullest = player; }
    }
    fullest
}
